/* Blurs, sharpens and enlarges pictures, quickly. Lengths are in pixels. */
#ifndef SIMULATOR_FILTER_H
#define SIMULATOR_FILTER_H

#include "base/image.h"

/* A Gaussian blur along one line. `spread` is its standard deviation. `spare` is of the same size,
 * and the two may change places. */
void filter_smear(struct image *image, struct image *spare, struct point spread);

/* Adds `amount`, from 0 to 1, of each pixel's difference from those around it. */
void filter_sharpen(struct image *image, struct image *spare, float amount);

/* Gives a larger picture a row at a time, so that it is never all in memory. All is private. */
struct enlarger {
    struct image source;
    int width;
    int height;
    int upper_row;
    uint8_t *upper;
    uint8_t *lower;
};

/* Borrows the source's pixels. */
struct enlarger enlarger_open(struct image source, int width, int height, struct arena *arena);

/* Quickest from top to bottom. Rows past the last repeat it. */
void enlarger_row(struct enlarger *enlarger, int y, uint8_t *row);

#endif
