/* Pictures as a scanner saves them. The bytes live in the arena. Without memory these abort. */
#ifndef SIMULATOR_ENCODE_H
#define SIMULATOR_ENCODE_H

#include "base/image.h"

#include <graderd/plugin.h>

#include <stdbool.h>
#include <stdio.h>

#include <jpeglib.h>

/* A JPEG that is being written to memory. It must not move while it is open. */
struct compressor {
    struct jpeg_compress_struct codec;
    struct jpeg_error_mgr errors;
    unsigned char *data;
    unsigned long length;
};

/* Leaves the codec set for grey or YCbCr rows of this size, and not yet started. */
void compressor_open(struct compressor *compressor, int width, int height, bool is_coloured,
                     int quality);

struct graderd_bytes compressor_close(struct compressor *compressor, struct arena *arena);

struct graderd_bytes encode_jpeg(const struct image *image, int quality, float dpi,
                                 struct arena *arena);

/* With `one_bit`, every pixel must be black or white. */
struct graderd_bytes encode_png(const struct image *image, bool one_bit, struct arena *arena);

/* Writes a file, or says on standard error why it can't. */
bool encoded_save(struct graderd_bytes bytes, const char *path);

#endif
