/* Tells a box by its whole look, for those that have no closed outline, such as brackets. */
#ifndef OMR_LOCATE_LIKENESS_H
#define OMR_LOCATE_LIKENESS_H

#include "base/image.h"

enum {
    LIKENESS_SIDE = 12,
    LIKENESS_SIZE = LIKENESS_SIDE * LIKENESS_SIDE,
    LIKENESS_SAMPLES = 24
};

/* With a mean of 0 and a length of 1. */
struct likeness {
    float greys[LIKENESS_SIZE];
};

/* What up to LIKENESS_SAMPLES boxes have in common, without their letters and marks. */
struct likeness likeness_take(const struct image *image, const struct frame *boxes, size_t count);

/* A correlation. */
float likeness_of(const struct likeness *usual, const struct image *image, const struct frame *box);

#endif
