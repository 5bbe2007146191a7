#include "simulator/encode.h"

#include <stdlib.h>
#include <string.h>

#include <spng.h>

/* Moves what an encoder allocated into the arena, and frees it. */
static struct graderd_bytes keep(void *data, size_t length, struct arena *arena)
{
    struct graderd_bytes bytes = {memcpy(arena_raw(arena, length, 1), data, length), length};
    free(data);
    return bytes;
}

void compressor_open(struct compressor *compressor, int width, int height, bool is_coloured,
                     int quality)
{
    struct jpeg_compress_struct *codec = &compressor->codec;
    *compressor = (struct compressor){0};
    codec->err = jpeg_std_error(&compressor->errors);
    jpeg_create_compress(codec);
    jpeg_mem_dest(codec, &compressor->data, &compressor->length);
    codec->image_width = (JDIMENSION)width;
    codec->image_height = (JDIMENSION)height;
    codec->input_components = is_coloured ? 3 : 1;
    codec->in_color_space = is_coloured ? JCS_YCbCr : JCS_GRAYSCALE;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, quality, TRUE);
}

struct graderd_bytes compressor_close(struct compressor *compressor, struct arena *arena)
{
    jpeg_finish_compress(&compressor->codec);
    jpeg_destroy_compress(&compressor->codec);
    return keep(compressor->data, compressor->length, arena);
}

struct graderd_bytes encode_jpeg(const struct image *image, int quality, float dpi,
                                 struct arena *arena)
{
    struct compressor jpeg;
    compressor_open(&jpeg, image->width, image->height, false, quality);
    jpeg.codec.density_unit = 1; /* to the inch */
    jpeg.codec.X_density = jpeg.codec.Y_density = (UINT16)dpi;
    jpeg_start_compress(&jpeg.codec, TRUE);
    for (int y = 0; y < image->height; y++) {
        JSAMPROW row = image_row(image, y);
        jpeg_write_scanlines(&jpeg.codec, &row, 1);
    }
    return compressor_close(&jpeg, arena);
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
    return keep(data, length, arena);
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
