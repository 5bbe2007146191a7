/* Averages boxes of pixels as rows stream by, so that only the small picture is ever whole. */
#ifndef OMR_DECODE_SHRINKER_H
#define OMR_DECODE_SHRINKER_H

#include "base/image.h"
#include "decode/samples.h"

enum {
    /* In pixels. Eight bits can then count the set pixels in a box's column. */
    SHRINKER_MAX_BOX = 255
};

struct shrinker {
    struct image image; /* the result; boxes at its right and lower edges may be partial */
    int width;
    int height;
    int box_width;
    int box_height;
    int rows_seen;
    struct samples samples;
    uint8_t *grey;    /* one row */
    uint16_t *sums;   /* of each column, over the current band of rows */
    uint64_t *counts; /* instead, for 1-bit rows: a byte for each column */
};

/* Allocates the working rows. `width` to `samples` must be set, and the rest zero. */
void shrinker_start(struct shrinker *shrinker, struct arena *scratch, struct arena *result);

/* Takes the next of exactly `height` rows. */
void shrinker_add_row(struct shrinker *shrinker, const uint8_t *row);

#endif
