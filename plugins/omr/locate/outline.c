#include "locate/outline.h"

#include "base/statistics.h"

/* Cosines of sixteenths of a turn, and the same stretched to reach a square's sides. */
static const float ROUND[OUTLINE_RAYS] = {1,       0.924F,  0.707F, 0.383F,  0,       -0.383F,
                                          -0.707F, -0.924F, -1,     -0.924F, -0.707F, -0.383F,
                                          0,       0.383F,  0.707F, 0.924F};
static const float SQUARE[OUTLINE_RAYS] = {1,  1,  0.94F,  0.45F,  0, -0.45F, -0.94F, -1,
                                           -1, -1, -0.94F, -0.45F, 0, 0.45F,  0.94F,  1};

/* Where the outline may lie, in pixels inside the box's edge. A thin one falls between pixels. */
static const float DEPTHS[] = {-0.2F, 0.7F, 1.6F};

static const float FAINTEST_SHARE = 0.33F; /* of the usual darkness */

static float darkness_along(const struct image *image, const struct frame *box,
                            enum box_shape shape, int ray)
{
    const float *cosines = shape == SHAPE_ELLIPSE ? ROUND : SQUARE;
    float x = cosines[ray];
    float y = cosines[(ray + OUTLINE_RAYS * 3 / 4) % OUTLINE_RAYS];
    float pixel_x = 1 / greater(point_length(box->right), 1);
    float pixel_y = 1 / greater(point_length(box->down), 1);
    float darkest = IMAGE_WHITE;
    for (size_t i = 0; i < COUNT_OF(DEPTHS); i++) {
        struct point place =
            frame_at(box, x * (1 - DEPTHS[i] * pixel_x), y * (1 - DEPTHS[i] * pixel_y));
        darkest = lesser(darkest, image_sample(image, place));
    }
    return IMAGE_WHITE - darkest;
}

float outline_darkness(const struct image *image, const struct frame *box, enum box_shape shape)
{
    float darkness[OUTLINE_RAYS];
    for (int ray = 0; ray < OUTLINE_RAYS; ray++) {
        darkness[ray] = darkness_along(image, box, shape, ray);
    }
    return median(darkness, OUTLINE_RAYS);
}

int outline_rays(const struct image *image, const struct frame *box, enum box_shape shape,
                 float darkness)
{
    int rays = 0;
    for (int ray = 0; ray < OUTLINE_RAYS; ray++) {
        rays += darkness_along(image, box, shape, ray) > darkness * FAINTEST_SHARE;
    }
    return rays;
}

bool outline_shows(const struct image *image, const struct frame *box, enum box_shape shape,
                   float darkness, int rays)
{
    int spare = OUTLINE_RAYS - rays;
    for (int ray = 0; ray < OUTLINE_RAYS && spare >= 0 && rays > 0; ray++) {
        bool shows = darkness_along(image, box, shape, ray) > darkness * FAINTEST_SHARE;
        rays -= shows;
        spare -= !shows;
    }
    return rays <= 0;
}

float outline_squareness(const struct image *image, const struct frame *box)
{
    float squareness = 0;
    for (int ray = OUTLINE_RAYS / 8; ray < OUTLINE_RAYS; ray += OUTLINE_RAYS / 4) {
        squareness += darkness_along(image, box, SHAPE_RECTANGLE, ray) -
                      darkness_along(image, box, SHAPE_ELLIPSE, ray);
    }
    return squareness;
}
