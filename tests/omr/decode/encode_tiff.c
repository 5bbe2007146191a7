#include "stored.h"

#include <string.h>
#include <sys/mman.h>
#include <tiffio.h>
#include <unistd.h>

enum {
    BLOCK_SIDE = 48
};

static void set_palette(TIFF *tiff, int bits)
{
    uint16_t greys[256];
    int top = (1 << bits) - 1;
    for (int i = 0; i <= top; i++) {
        greys[i] = (uint16_t)((top - i) * UINT16_MAX / top);
    }
    TIFFSetField(tiff, TIFFTAG_COLORMAP, greys, greys, greys);
}

static void set_tags(TIFF *tiff, const struct form *form, const struct stored *stored)
{
    static const int COMPRESSIONS[] = {
        [FORM_RAW] = COMPRESSION_NONE,          [FORM_DEFLATE] = COMPRESSION_ADOBE_DEFLATE,
        [FORM_PREDICTED] = COMPRESSION_LZW,     [FORM_GROUP_3] = COMPRESSION_CCITTFAX3,
        [FORM_GROUP_4] = COMPRESSION_CCITTFAX4, [FORM_DCT] = COMPRESSION_JPEG,
        [FORM_JBIG] = COMPRESSION_JBIG};
    const int colours[] = {
        [FORM_GREY] = form->is_inverted ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK,
        [FORM_RGB] = form->compression == FORM_DCT ? PHOTOMETRIC_YCBCR : PHOTOMETRIC_RGB,
        [FORM_CMYK] = PHOTOMETRIC_SEPARATED,
        [FORM_PALETTE] = PHOTOMETRIC_PALETTE};
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, stored->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, stored->height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, stored->bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, stored->per_pixel);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSIONS[form->compression]);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, colours[form->colours]);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 form->is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_XRESOLUTION, (double)STORED_DPI);
    TIFFSetField(tiff, TIFFTAG_YRESOLUTION, (double)stored->y_dpi);
    TIFFSetField(tiff, TIFFTAG_ORIENTATION, form->orientation != 0 ? form->orientation : 1);
    if (form->compression == FORM_DCT) {
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    }
    if (form->compression == FORM_PREDICTED) {
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    }
    if (form->has_alpha) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
    }
    if (form->colours == FORM_PALETTE) {
        set_palette(tiff, stored->bits);
    }
}

static void write_plane(TIFF *tiff, const struct stored *stored, size_t plane, size_t planes,
                        size_t height)
{
    struct arena scratch = {0};
    bool is_tiled = TIFFIsTiled(tiff);
    size_t sample_size = planes > 1 ? (size_t)stored->bits / 8 : 1;
    size_t plane_size = stored->row_size / planes;
    size_t block_row = is_tiled ? (size_t)TIFFTileRowSize(tiff) : plane_size;
    uint8_t *block = arena_new(&scratch, block_row, height);
    uint32_t index = (uint32_t)plane *
                     (is_tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff)) /
                     (uint32_t)planes;
    for (size_t top = 0; top < stored->height; top += height) {
        size_t rows = stored->height - top < height ? stored->height - top : height;
        for (size_t left = 0; left < plane_size; left += block_row) {
            for (size_t i = 0; i < rows * block_row; i++) {
                size_t at = left + i % block_row;
                size_t from = (at / sample_size * planes + plane) * sample_size;
                block[i] = at < plane_size
                               ? stored->rows[(top + i / block_row) * stored->row_size + from]
                               : 0;
            }
            tmsize_t written =
                is_tiled ? TIFFWriteEncodedTile(tiff, index, block, (tmsize_t)(height * block_row))
                         : TIFFWriteEncodedStrip(tiff, index, block, (tmsize_t)(rows * block_row));
            stored_require(written > 0);
            index++;
        }
    }
    arena_free(&scratch);
}

static void write_page(TIFF *tiff, const struct form *form, const struct image *page, uint32_t type)
{
    struct arena scratch = {0};
    struct stored stored = stored_new(&scratch, form, page);
    set_tags(tiff, form, &stored);
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, type);
    if (form->is_tiled) {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, BLOCK_SIDE);
    }
    uint32_t height = form->compression == FORM_JBIG ? stored.height : BLOCK_SIDE;
    TIFFSetField(tiff, form->is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, height);
    size_t planes = form->is_planar ? (size_t)stored.per_pixel : 1;
    for (size_t plane = 0; plane < planes; plane++) {
        write_plane(tiff, &stored, plane, planes, height);
    }
    stored_require(TIFFWriteDirectory(tiff));
    arena_free(&scratch);
}

/* Closes the TIFF, and gives what it wrote from `start` on. */
static struct graderd_bytes finish(struct arena *arena, TIFF *tiff, off_t start)
{
    size_t length = (size_t)(lseek(TIFFFileno(tiff), 0, SEEK_END) - start);
    uint8_t *data = arena_raw(arena, length, 1);
    stored_require(pread(TIFFFileno(tiff), data, length, start) == (ssize_t)length);
    TIFFClose(tiff);
    return (struct graderd_bytes){data, length};
}

struct graderd_bytes encode_tiff(struct arena *arena, const struct form *form,
                                 const struct image *pages, size_t count)
{
    TIFF *tiff = TIFFFdOpen(memfd_create("tiff", 0), "tiff", form->is_big ? "w8b" : "w");
    for (size_t i = 0; i < count; i++) {
        if (form->has_thumbnails) {
            write_page(tiff, form, &(struct image){2, 2, (uint8_t[4]){0}}, FILETYPE_REDUCEDIMAGE);
        }
        write_page(tiff, form, &pages[i], FILETYPE_PAGE);
    }
    return finish(arena, tiff, 0);
}

struct graderd_bytes encode_tiff_strip(struct arena *arena, const struct form *form,
                                       const struct stored *stored)
{
    TIFF *tiff = TIFFFdOpen(memfd_create("tiff", 0), "tiff", "w");
    set_tags(tiff, form, stored);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, stored->height);
    tmsize_t size = (tmsize_t)(stored->row_size * stored->height);
    stored_require(TIFFWriteEncodedStrip(tiff, 0, stored->rows, size) > 0);
    return finish(arena, tiff, (off_t)TIFFGetStrileOffset(tiff, 0));
}
