#include "stored.h"

#include <spng.h>
#include <stdio.h>
#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <jpeglib.h>

const struct form FORMS[] = {
    {"grey.jpg", .format = FORM_JPEG},
    {"colour.jpg", FORM_JPEG, .colours = FORM_RGB},
    {"progressive.jpg", FORM_JPEG, FORM_RGB, .is_progressive = true},
    {"cmyk.jpg", FORM_JPEG, .colours = FORM_CMYK},
    {"adobe-cmyk.jpg", FORM_JPEG, FORM_CMYK, .is_inverted = true},
    {"adobe-ycck.jpg", FORM_JPEG, FORM_YCCK, .is_inverted = true},
    {"sideways.jpg", FORM_JPEG, .orientation = 6},
    {"fax.jpg", FORM_JPEG, .is_fax = true},
    {"grey.png", .format = FORM_PNG},
    {"1-bit.png", FORM_PNG, .bits = 1},
    {"2-bit.png", FORM_PNG, .bits = 2},
    {"16-bit.png", FORM_PNG, .bits = 16},
    {"colour.png", FORM_PNG, .colours = FORM_RGB},
    {"palette.png", FORM_PNG, FORM_PALETTE, .bits = 4},
    {"1-bit-palette.png", FORM_PNG, FORM_PALETTE, .bits = 1},
    {"transparent.png", FORM_PNG, .has_alpha = true},
    {"transparent-16-bit.png", FORM_PNG, FORM_RGB, .bits = 16, .has_alpha = true},
    {"interlaced.png", FORM_PNG, FORM_RGB, .is_progressive = true},
    {"interlaced-1-bit.png", FORM_PNG, .bits = 1, .is_progressive = true},
    {"sideways-fax.png", FORM_PNG, .orientation = 8, .is_fax = true},
    {"grey.tif", .format = FORM_TIFF},
    {"lzw-colour.tif", FORM_TIFF, FORM_RGB, .compression = FORM_PREDICTED},
    {"group-3-fax.tif", FORM_TIFF, FORM_GREY, FORM_GROUP_3, 1, .is_inverted = true, .is_fax = true},
    {"group-4.tif", FORM_TIFF, FORM_GREY, FORM_GROUP_4, 1, .is_inverted = true},
    {"group-4-tiled.tif", FORM_TIFF, FORM_GREY, FORM_GROUP_4, 1, .is_tiled = true},
    {"4-bit-inverted.tif", FORM_TIFF, .bits = 4, .is_inverted = true},
    {"16-bit-big.tif", FORM_TIFF, FORM_RGB, FORM_DEFLATE, 16, .is_big = true},
    {"jbig.tif", FORM_TIFF, FORM_GREY, FORM_JBIG, 1, .is_inverted = true},
    {"palette.tif", FORM_TIFF, .colours = FORM_PALETTE},
    {"cmyk.tif", FORM_TIFF, .colours = FORM_CMYK},
    {"transparent.tif", FORM_TIFF, FORM_RGB, .has_alpha = true},
    {"planar.tif", FORM_TIFF, FORM_CMYK, FORM_DEFLATE, .is_planar = true},
    {"planar-tiled.tif", FORM_TIFF, FORM_RGB, .bits = 16, .is_tiled = true, .is_planar = true},
    {"jpeg.tif", FORM_TIFF, FORM_RGB, .compression = FORM_DCT},
    {"thumbnails.tif", FORM_TIFF, .orientation = 3, .has_thumbnails = true},
    {"jpeg.pdf", FORM_PDF, FORM_RGB, .compression = FORM_DCT},
    {"deflated-jpeg.pdf", FORM_PDF, .compression = FORM_DEFLATED_DCT},
    {"rotated.pdf", FORM_PDF, .compression = FORM_DCT, .orientation = 6},
    {"group-4.pdf", FORM_PDF, .compression = FORM_GROUP_4, .bits = 1},
    {"group-4-fax.pdf", FORM_PDF, FORM_GREY, FORM_GROUP_4, 1, .is_inverted = true, .is_fax = true},
    {"raw.pdf", FORM_PDF, .bits = 16},
    {"flate.pdf", FORM_PDF, .compression = FORM_DEFLATE, .is_inverted = true},
    {"predicted.pdf", FORM_PDF, FORM_RGB, .compression = FORM_PREDICTED},
    {"cmyk.pdf", FORM_PDF, FORM_CMYK, .compression = FORM_DEFLATE},
    {"colour.webp", FORM_WEBP, .colours = FORM_RGB},
    {"transparent-sideways.webp", FORM_WEBP, FORM_RGB, .has_alpha = true, .orientation = 6},
    {"colour.heic", FORM_HEIC, FORM_RGB, .has_thumbnails = true},
    {"transparent.heic", FORM_HEIC, FORM_RGB, .has_alpha = true},
    {"sideways.avif", FORM_AVIF, FORM_RGB, .orientation = 6},
    {"colour.bmp", FORM_BMP, .colours = FORM_RGB},
    {"top-down.bmp", FORM_BMP, FORM_PALETTE, .bits = 1, .orientation = 1},
    {"runs.bmp", FORM_BMP, FORM_PALETTE, .compression = FORM_RUNS},
    {"4-bit-runs.bmp", FORM_BMP, FORM_PALETTE, FORM_RUNS, .bits = 4},
};
const size_t FORM_COUNT = COUNT_OF(FORMS);

struct graderd_bytes encode_jpeg(struct arena *arena, const struct form *form,
                                 const struct stored *stored)
{
    static const J_COLOR_SPACE SPACES[] = {[1] = JCS_GRAYSCALE, [3] = JCS_RGB, [4] = JCS_CMYK};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *data = NULL;
    unsigned long length = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &length);
    jpeg.image_width = stored->width;
    jpeg.image_height = stored->height;
    jpeg.input_components = stored->per_pixel;
    jpeg.in_color_space = SPACES[stored->per_pixel];
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 85, TRUE);
    if (form->colours == FORM_YCCK) {
        jpeg_set_colorspace(&jpeg, JCS_YCCK);
    }
    if (form->is_progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg.write_Adobe_marker = stored->per_pixel == 4 && form->is_inverted;
    jpeg.density_unit = 1;
    jpeg.X_density = STORED_DPI;
    jpeg.Y_density = (UINT16)stored->y_dpi;
    jpeg_start_compress(&jpeg, TRUE);
    if (form->orientation != 0) {
        uint8_t exif[6 + STORED_EXIF_SIZE] = "Exif";
        memcpy(exif + 6, stored->exif, STORED_EXIF_SIZE);
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    }
    for (size_t y = 0; y < stored->height; y++) {
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){stored->rows + y * stored->row_size}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return stored_keep(arena, data, length);
}

static struct graderd_bytes encode_png(struct arena *arena, const struct form *form,
                                       struct stored *stored)
{
    static const uint8_t TYPES[] = {[1] = SPNG_COLOR_TYPE_GRAYSCALE,
                                    [2] = SPNG_COLOR_TYPE_GRAYSCALE_ALPHA,
                                    [3] = SPNG_COLOR_TYPE_TRUECOLOR,
                                    [4] = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    bool has_palette = form->colours == FORM_PALETTE;
    spng_ctx *png = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(png, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_ihdr(
        png, &(struct spng_ihdr){stored->width, stored->height, (uint8_t)stored->bits,
                                 has_palette ? SPNG_COLOR_TYPE_INDEXED : TYPES[stored->per_pixel],
                                 .interlace_method = form->is_progressive});
    if (has_palette) {
        struct spng_plte palette = {.n_entries = 1U << stored->bits};
        for (uint32_t i = 0; i < palette.n_entries; i++) {
            uint8_t grey = (uint8_t)(IMAGE_WHITE - i * IMAGE_WHITE / (palette.n_entries - 1));
            palette.entries[i] = (struct spng_plte_entry){grey, grey, grey, 0};
        }
        spng_set_plte(png, &palette);
    }
    spng_set_phys(png, &(struct spng_phys){STORED_DPI, stored->y_dpi, 0});
    if (form->orientation != 0) {
        spng_set_exif(png, &(struct spng_exif){STORED_EXIF_SIZE, (char *)stored->exif});
    }
    int error = spng_encode_image(png, stored->rows, stored->row_size * stored->height,
                                  SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    stored_require(error == 0);
    size_t length = 0;
    void *data = spng_get_png_buffer(png, &length, &error);
    spng_ctx_free(png);
    return stored_keep(arena, data, length);
}

static struct graderd_bytes encode_webp(struct arena *arena, const struct form *form,
                                        const struct stored *stored)
{
    WebPData picture = {0};
    WebPData file = {0};
    uint8_t *bytes = NULL;
    picture.size = (form->has_alpha ? WebPEncodeLosslessRGBA : WebPEncodeLosslessRGB)(
        stored->rows, (int)stored->width, (int)stored->height, (int)stored->row_size, &bytes);
    picture.bytes = bytes;
    WebPMux *mux = WebPMuxCreate(&picture, 0);
    WebPMuxSetChunk(mux, "EXIF", &(WebPData){stored->exif, STORED_EXIF_SIZE}, 0);
    stored_require(WebPMuxAssemble(mux, &file) == WEBP_MUX_OK);
    WebPMuxDelete(mux);
    WebPFree(bytes);
    return stored_keep(arena, (void *)file.bytes, file.size);
}

struct graderd_bytes encode(struct arena *arena, const struct form *form, const struct image *pages,
                            size_t count)
{
    if (form->format == FORM_TIFF) {
        return encode_tiff(arena, form, pages, count);
    }
    if (form->format == FORM_PDF) {
        return encode_pdf(arena, form, pages, count);
    }
    if (form->format == FORM_HEIC || form->format == FORM_AVIF) {
        return encode_heif(arena, form, pages, count);
    }
    if (form->format == FORM_BMP) {
        return encode_bmp(arena, form, pages);
    }
    struct arena scratch = {0};
    struct stored stored = stored_new(&scratch, form, pages);
    struct graderd_bytes file = form->format == FORM_JPEG  ? encode_jpeg(arena, form, &stored)
                                : form->format == FORM_PNG ? encode_png(arena, form, &stored)
                                                           : encode_webp(arena, form, &stored);
    arena_free(&scratch);
    return file;
}
