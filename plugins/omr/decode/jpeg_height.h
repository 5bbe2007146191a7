/* A feeder writes a JPEG's header before it knows the page's length, and so gives 0 or too much. */
#ifndef OMR_DECODE_JPEG_HEIGHT_H
#define OMR_DECODE_JPEG_HEIGHT_H

#include "lib/arena.h"

#include <graderd/plugin.h>

struct jpeg_frame {
    size_t offset; /* 0 if there is no baseline, extended or progressive frame */
    size_t width;
    size_t height;
    size_t colours;
};

struct jpeg_frame jpeg_height_frame(struct graderd_bytes jpeg);

/* The height in the DNL marker after the pixels, or 0. */
size_t jpeg_height_at_end(struct graderd_bytes jpeg);

/* A copy with that height in its frame, if it has one, and an end marker in case it has none. */
struct graderd_bytes jpeg_height_set(struct graderd_bytes jpeg, size_t height, struct arena *arena);

#endif
