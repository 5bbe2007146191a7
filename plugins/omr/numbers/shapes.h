/* Holds a printed number against the shape of each that it may be. It works on very small print. */
#ifndef OMR_NUMBERS_SHAPES_H
#define OMR_NUMBERS_SHAPES_H

#include "base/image.h"

enum {
    NUMBER_COUNT = 400 /* from 0 */
};

/*
 * `darkness` has ink as high values, and `number` is the area of it that the digits span. Sets each
 * number's chance, and returns how like the likeliest it is, up to 1.
 */
float shapes_match(const struct image *darkness, struct area number, float chances[NUMBER_COUNT]);

#endif
