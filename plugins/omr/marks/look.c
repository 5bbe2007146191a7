#include "marks/look.h"

#include "base/statistics.h"

#include <stdbool.h>

enum {
    FRACTION_BITS = 16,
    DARKEST_SHADING = 150, /* grey; anything darker around a box is a mark that ran over */
    LIGHTEST_SHADING = 250 /* and anything lighter is plain paper */
};

/* From a box's centre, where its outline's outer edge is at 1. */
static const float REACH = 1.28F;    /* of the samples */
static const float INSIDE = 0.78F;   /* clear of the outline's inner edge */
static const float OUTSIDE = 1.12F;  /* clear of its blur */
static const float CORNER = 1.19F;   /* beyond a mark that only just runs over */
static const float DIAGONAL = 0.55F; /* the tangent of the flattest arm of a cross */

static float position_of(int sample)
{
    return ((float)(2 * sample + 1) / LOOK_SIDE - 1) * REACH;
}

void zones_of(enum box_shape shape, struct zones *zones)
{
    for (int i = 0; i < LOOK_SAMPLES; i++) {
        struct point at = {fabsf(position_of(i % LOOK_SIDE)), fabsf(position_of(i / LOOK_SIDE))};
        float radius = shape == SHAPE_ELLIPSE ? point_length(at) : greater(at.x, at.y);
        zones->inside[i] = radius <= INSIDE;
        zones->outside[i] = radius >= OUTSIDE;
        zones->corners[i] =
            radius >= CORNER && lesser(at.x, at.y) >= DIAGONAL * greater(at.x, at.y);
        zones->outline[i] = radius > INSIDE && radius < OUTSIDE;
    }
}

static bool is_within(const struct image *image, const struct frame *box)
{
    float width = REACH * (fabsf(box->right.x) + fabsf(box->down.x)) + 1;
    float height = REACH * (fabsf(box->right.y) + fabsf(box->down.y)) + 1;
    return box->centre.x > width && box->centre.x < (float)image->width - width &&
           box->centre.y > height && box->centre.y < (float)image->height - height;
}

static int64_t fixed(float value)
{
    return (int64_t)(value * (1 << FRACTION_BITS));
}

/* As image_sample would, in whole numbers and with no check of the bounds. */
static void sample_row(const struct image *image, struct point from, struct point step,
                       uint8_t *grey)
{
    int64_t x = fixed(from.x - 0.5F);
    int64_t y = fixed(from.y - 0.5F);
    int64_t step_x = fixed(step.x);
    int64_t step_y = fixed(step.y);
    const uint8_t *pixels = image->pixels;
    int64_t width = image->width;
    for (int i = 0; i < LOOK_SIDE; i++, x += step_x, y += step_y) {
        const uint8_t *upper = pixels + (y >> FRACTION_BITS) * width + (x >> FRACTION_BITS);
        int across = (int)(x >> 8 & 0xFF);
        int down = (int)(y >> 8 & 0xFF);
        int top = upper[0] * 256 + across * (upper[1] - upper[0]);
        int bottom = upper[width] * 256 + across * (upper[width + 1] - upper[width]);
        grey[i] = (uint8_t)((top * 256 + down * (bottom - top)) >> 16);
    }
}

static void take_look(const struct image *image, const struct frame *box, struct look *look)
{
    bool within = is_within(image, box);
    struct point step = point_scale(box->right, 2 * REACH / LOOK_SIDE);
    for (int row = 0; row < LOOK_SIDE; row++) {
        struct point from = frame_at(box, position_of(0), position_of(row));
        uint8_t *grey = look->grey + (ptrdiff_t)row * LOOK_SIDE;
        if (within) {
            sample_row(image, from, step, grey);
        }
        for (int i = 0; !within && i < LOOK_SIDE; i++) {
            grey[i] = (uint8_t)image_sample(image, point_step(from, step, (float)i));
        }
    }
}

/* The lightest of the four corners, where neither the outline nor a mark usually reaches. */
static float paper_of(const struct look *look)
{
    float lightest = 0;
    for (int corner = 0; corner < 4; corner++) {
        int column = corner % 2 == 0 ? 0 : LOOK_SIDE - 1;
        int row = corner < 2 ? 0 : LOOK_SIDE - 1;
        int across = corner % 2 == 0 ? 1 : -1;
        int down = corner < 2 ? LOOK_SIDE : -LOOK_SIDE;
        const uint8_t *grey = &look->grey[row * LOOK_SIDE + column];
        int sum = grey[0] + grey[across] + grey[across + across] + grey[down] + grey[down + down];
        lightest = greater(lightest, (float)sum / 5);
    }
    return lightest;
}

void looks_take(const struct image *image, const struct frame *boxes, size_t count,
                struct look *looks)
{
    float papers[LAYOUT_OPTION_LIMIT];
    for (size_t i = 0; i < count; i++) {
        take_look(image, &boxes[i], &looks[i]);
        papers[i] = paper_of(&looks[i]);
    }
    float paper = greater(median(papers, count), DARKEST_SHADING);
    uint16_t gain = (uint16_t)(128 * IMAGE_WHITE / paper);
    for (size_t i = 0; paper < LIGHTEST_SHADING && i < count; i++) {
        for (int sample = 0; sample < LOOK_SAMPLES; sample++) {
            uint16_t grey = (uint16_t)(looks[i].grey[sample] * gain) >> 7;
            looks[i].grey[sample] = (uint8_t)(grey < IMAGE_WHITE ? grey : IMAGE_WHITE);
        }
    }
}

float look_mean(const struct look *look, const uint8_t zone[LOOK_SAMPLES])
{
    uint16_t sum = 0;
    uint16_t count = 0;
    for (int i = 0; i < LOOK_SAMPLES; i++) {
        sum += (uint16_t)(look->grey[i] * zone[i]);
        count += zone[i];
    }
    return (float)sum / (float)count;
}
