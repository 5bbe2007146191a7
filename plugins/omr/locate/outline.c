#include "locate/outline.h"

#include "base/statistics.h"

/* Cosines of sixteenths of a turn, and the same stretched to reach a square's sides. */
static const float ROUND[OUTLINE_RAYS] = {1,       0.924F,  0.707F, 0.383F,  0,       -0.383F,
                                          -0.707F, -0.924F, -1,     -0.924F, -0.707F, -0.383F,
                                          0,       0.383F,  0.707F, 0.924F};
static const float SQUARE[OUTLINE_RAYS] = {1,  1,  0.94F,  0.45F,  0, -0.45F, -0.94F, -1,
                                           -1, -1, -0.94F, -0.45F, 0, 0.45F,  0.94F,  1};

/* Where the outline may lie, in pixels inside the box's edge. A thin one falls between pixels. */
static const float DEPTHS[] = {0.7F, 1.6F, -0.2F};

static const float FAINTEST_SHADING = 8;   /* grey levels; anything lighter is the paper's grain */
static const float DARKEST_SHADING = 100;  /* and anything darker is a mark */
static const float FAINTEST_SHARE = 0.33F; /* of the usual darkness */

/* Quantiles among the samples. Marks darken some outlines, and stripes lie under only some. */
static const float USUAL_DARKNESS = 0.3F;
static const float DEEPEST_SHADING = 0.8F;

/* A box as the rays see it. */
struct target {
    const struct image *image;
    const struct frame *box;
    const float *cosines;
    struct point pixel; /* as a share of the way from its centre to its edge */
};

static struct target target_of(const struct image *image, const struct frame *box,
                               enum box_shape shape)
{
    return (struct target){
        image,
        box,
        shape == SHAPE_ELLIPSE ? ROUND : SQUARE,
        {1 / greater(point_length(box->right), 1), 1 / greater(point_length(box->down), 1)}};
}

/* It stops looking once it has found more than `enough`. */
static float darkness_along(const struct target *target, int ray, float enough)
{
    float x = target->cosines[ray];
    float y = target->cosines[(ray + OUTLINE_RAYS * 3 / 4) % OUTLINE_RAYS];
    float darkness = 0;
    for (size_t i = 0; i < COUNT_OF(DEPTHS) && darkness <= enough; i++) {
        struct point place = frame_at(target->box, x * (1 - DEPTHS[i] * target->pixel.x),
                                      y * (1 - DEPTHS[i] * target->pixel.y));
        darkness = greater(darkness, IMAGE_WHITE - image_sample(target->image, place));
    }
    return darkness;
}

/* How dark any shading under the box is. Rules, letters and marks spoil some of the places. */
static float shading_of(const struct image *image, const struct frame *box)
{
    static const struct point PLACES[] = {{-1.27F, -0.5F}, {1.27F, 0.5F},  {-0.5F, 1.27F},
                                          {0.5F, -1.27F},  {-0.6F, -0.3F}, {0.6F, 0.3F},
                                          {-0.3F, 0.6F},   {0.3F, -0.6F}};
    float lightest = 0;
    float second = 0;
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        float grey = image_sample(image, frame_at(box, PLACES[i].x, PLACES[i].y));
        second = greater(second, lesser(grey, lightest));
        lightest = greater(lightest, grey);
    }
    return lesser(IMAGE_WHITE - second, DARKEST_SHADING);
}

struct outline outline_of(const struct image *image, const struct frame *boxes, size_t count,
                          enum box_shape shape)
{
    float darkness[OUTLINE_SAMPLES];
    float shading[OUTLINE_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        float rays[OUTLINE_RAYS];
        struct target target = target_of(image, &boxes[i], shape);
        for (int ray = 0; ray < OUTLINE_RAYS; ray++) {
            rays[ray] = darkness_along(&target, ray, IMAGE_WHITE);
        }
        shading[i] = shading_of(image, &boxes[i]);
        darkness[i] = median(rays, OUTLINE_RAYS) - shading[i];
    }
    return (struct outline){shape, quantile(darkness, count, USUAL_DARKNESS),
                            quantile(shading, count, DEEPEST_SHADING)};
}

int outline_rays(const struct image *image, const struct frame *box, const struct outline *outline,
                 int needed)
{
    float faintest = outline->darkness * FAINTEST_SHARE;
    if (outline->shading > FAINTEST_SHADING) {
        faintest += lesser(shading_of(image, box), outline->shading);
    }
    struct target target = target_of(image, box, outline->shape);
    int rays = 0;
    for (int ray = 0; ray < OUTLINE_RAYS && rays + OUTLINE_RAYS - ray >= needed; ray++) {
        rays += darkness_along(&target, ray, faintest) > faintest;
    }
    return rays;
}

float outline_squareness(const struct image *image, const struct frame *box)
{
    struct target square = target_of(image, box, SHAPE_RECTANGLE);
    struct target round = target_of(image, box, SHAPE_ELLIPSE);
    float squareness = 0;
    for (int ray = OUTLINE_RAYS / 8; ray < OUTLINE_RAYS; ray += OUTLINE_RAYS / 4) {
        squareness +=
            darkness_along(&square, ray, IMAGE_WHITE) - darkness_along(&round, ray, IMAGE_WHITE);
    }
    return squareness;
}
