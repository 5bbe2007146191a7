/* Compresses a picture that is already in the planes that JPEG stores. */
#ifndef OMR_REPORT_JPEG_H
#define OMR_REPORT_JPEG_H

#include "base/image.h"

#include <graderd/plugin.h>

enum {
    PLANES_GRAIN = 16 /* pixels; JPEG's unit of work when colour is at half size */
};

/* Each side of `luma` is a multiple of PLANES_GRAIN. The others are half as long, or empty. */
struct planes {
    struct image luma;
    struct image blue;
    struct image red;
};

/* `quality` is from 1 to 100. Aborts without memory, as the arena does. */
struct graderd_bytes planes_compress(const struct planes *planes, int quality, struct arena *arena);

#endif
