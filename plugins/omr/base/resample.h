/* Reads a picture at many places at once, far quicker than image_sample does one by one. */
#ifndef OMR_BASE_RESAMPLE_H
#define OMR_BASE_RESAMPLE_H

#include "base/image.h"

enum {
    RESAMPLE_COUNT = 256
};

struct places {
    float x[RESAMPLE_COUNT];
    float y[RESAMPLE_COUNT];
};

/* How the four pixels around a place are weighed. */
enum resample_method {
    RESAMPLE_BILINEAR,
    RESAMPLE_MEAN
};

/* A place outside the picture, or not a number, gets the grey of an edge. */
void resample(const struct image *image, const struct places *places, enum resample_method method,
              uint8_t greys[RESAMPLE_COUNT]);

#endif
