#include "report/jpeg.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

/* The sizes and settings are ours, so the only error left is to run out of memory. */
static void give_up(j_common_ptr codec)
{
    (void)codec;
    memory_check(NULL);
}

static void write_planes(struct jpeg_compress_struct *codec, const struct planes *planes)
{
    const struct image *images[] = {&planes->luma, &planes->blue, &planes->red};
    JSAMPROW rows[COUNT_OF(images)][PLANES_GRAIN];
    JSAMPARRAY strips[] = {rows[0], rows[1], rows[2]};
    for (int strip = 0; codec->next_scanline < codec->image_height; strip++) {
        for (int plane = 0; plane < (int)COUNT_OF(images) && plane < codec->num_components;
             plane++) {
            int height = codec->comp_info[plane].v_samp_factor * DCTSIZE;
            for (int y = 0; y < height; y++) {
                rows[plane][y] = image_row(images[plane], strip * height + y);
            }
        }
        jpeg_write_raw_data(codec, strips, PLANES_GRAIN);
    }
}

struct graderd_bytes planes_compress(const struct planes *planes, int quality, struct arena *arena)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    errors.error_exit = give_up;
    jpeg_create_compress(&codec);

    unsigned char *data = NULL;
    unsigned long length = 0;
    jpeg_mem_dest(&codec, &data, &length);
    bool coloured = planes->blue.pixels != NULL;
    codec.image_width = (JDIMENSION)planes->luma.width;
    codec.image_height = (JDIMENSION)planes->luma.height;
    codec.input_components = coloured ? 3 : 1;
    codec.in_color_space = coloured ? JCS_YCbCr : JCS_GRAYSCALE;
    jpeg_set_defaults(&codec);
    jpeg_set_quality(&codec, quality, TRUE);
    codec.raw_data_in = TRUE;

    jpeg_start_compress(&codec, TRUE);
    write_planes(&codec, planes);
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);

    struct graderd_bytes jpeg = {memcpy(arena_raw(arena, length, 1), data, length), length};
    free(data);
    return jpeg;
}
