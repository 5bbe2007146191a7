#include "simulator/encode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>
#include <spng.h>

struct graderd_bytes encode_keep(void *data, size_t length, struct arena *arena)
{
    struct graderd_bytes bytes = {memcpy(arena_raw(arena, length, 1), data, length), length};
    free(data);
    return bytes;
}

struct graderd_bytes encode_jpeg(const struct image *image, int quality, float dpi,
                                 struct arena *arena)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&codec);
    unsigned char *data = NULL;
    unsigned long length = 0;
    jpeg_mem_dest(&codec, &data, &length);
    codec.image_width = (JDIMENSION)image->width;
    codec.image_height = (JDIMENSION)image->height;
    codec.input_components = 1;
    codec.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, quality, TRUE);
    codec.density_unit = 1; /* to the inch */
    codec.X_density = codec.Y_density = (UINT16)dpi;
    jpeg_start_compress(&codec, TRUE);
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = image_row(image, y);
        jpeg_write_scanlines(&codec, &row, 1);
    }
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    return encode_keep(data, length, arena);
}

static struct graderd_bytes pack_bits(const struct image *image, struct arena *arena)
{
    size_t width = (size_t)image->width;
    size_t stride = (width + 7) / 8;
    uint8_t *bits = arena_new(arena, stride, (size_t)image->height);
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = image_row(image, y);
        for (size_t x = 0; x < width; x++) {
            bits[(size_t)y * stride + x / 8] |= (uint8_t)(row[x] & 0x80U >> x % 8);
        }
    }
    return (struct graderd_bytes){bits, stride * (size_t)image->height};
}

struct graderd_bytes encode_png(const struct image *image, bool one_bit, struct arena *arena)
{
    struct graderd_bytes rows = {image->pixels, (size_t)image->width * (size_t)image->height};
    if (one_bit) {
        rows = pack_bits(image, arena);
    }
    struct spng_ihdr header = {.width = (uint32_t)image->width,
                               .height = (uint32_t)image->height,
                               .bit_depth = one_bit ? 1 : 8,
                               .color_type = SPNG_COLOR_TYPE_GRAYSCALE};
    spng_ctx *codec = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(codec, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(codec, SPNG_IMG_COMPRESSION_LEVEL, 1);
    spng_set_ihdr(codec, &header);
    int error =
        spng_encode_image(codec, rows.data, rows.length, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    size_t length = 0;
    void *data = error == 0 ? spng_get_png_buffer(codec, &length, &error) : NULL;
    if (data == NULL) {
        abort();
    }
    spng_ctx_free(codec);
    return encode_keep(data, length, arena);
}

bool encoded_save(struct graderd_bytes bytes, const char *path)
{
    FILE *file = fopen(path, "wb");
    bool saved = file != NULL && fwrite(bytes.data, 1, bytes.length, file) == bytes.length;
    if ((file != NULL && fclose(file) != 0) || !saved) {
        perror(path);
        return false;
    }
    return true;
}
