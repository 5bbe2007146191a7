/* A grey picture in memory. The pixel in column x and row y covers x to x + 1 and y to y + 1. */
#ifndef OMR_BASE_IMAGE_H
#define OMR_BASE_IMAGE_H

#include "base/geometry.h"
#include "lib/arena.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    IMAGE_WHITE = 255
};

struct image {
    int width;
    int height;
    uint8_t *pixels; /* row after row, with no padding; 0 is black */
};

/* A picture as parallel lines: its rows, or its columns. It borrows the pixels. */
struct lines {
    uint8_t *pixels;
    int count;
    int length;
    ptrdiff_t across; /* from one line to the next */
    ptrdiff_t along;
};

struct grey_range {
    int darkest;
    int lightest;
};

/* The pixels aren't set. */
static inline struct image image_new(struct arena *arena, int width, int height)
{
    return (struct image){width, height, arena_raw(arena, (size_t)width, (size_t)height)};
}

static inline uint8_t *image_row(const struct image *image, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width;
}

static inline struct point image_size(const struct image *image)
{
    return (struct point){(float)image->width, (float)image->height};
}

static inline bool image_holds(const struct image *image, struct point place)
{
    return place.x >= 0 && place.y >= 0 && place.x < (float)image->width &&
           place.y < (float)image->height;
}

static inline struct lines image_rows(struct image *image)
{
    return (struct lines){image->pixels, image->height, image->width, image->width, 1};
}

static inline struct lines image_columns(struct image *image)
{
    return (struct lines){image->pixels, image->width, image->height, 1, image->width};
}

static inline struct grey_range image_range(const struct image *image)
{
    struct grey_range range = {IMAGE_WHITE, 0};
    for (const uint8_t *grey = image->pixels; grey < image_row(image, image->height); grey++) {
        range.darkest = *grey < range.darkest ? *grey : range.darkest;
        range.lightest = *grey > range.lightest ? *grey : range.lightest;
    }
    return range;
}

/* The grey at a place, interpolated. Outside the picture it is white. */
static inline float image_sample(const struct image *image, struct point place)
{
    float x = place.x - 0.5F;
    float y = place.y - 0.5F;
    if (!(x >= 0 && y >= 0 && x < (float)(image->width - 1) && y < (float)(image->height - 1))) {
        return IMAGE_WHITE;
    }
    int column = (int)x;
    int row = (int)y;
    float across = x - (float)column;
    const uint8_t *upper = image_row(image, row) + column;
    const uint8_t *lower = upper + image->width;
    float top = (float)upper[0] + across * (float)(upper[1] - upper[0]);
    float bottom = (float)lower[0] + across * (float)(lower[1] - lower[0]);
    return top + (y - (float)row) * (bottom - top);
}

#endif
