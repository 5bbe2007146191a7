#include "decode/raster.h"

#include <inttypes.h>

enum {
    MAX_MEGAPIXELS = 150,
    /* In pixels: JPEG's own limit, and over 2.7 metres at 600 dpi. */
    MAX_SIDE = 65500,
    /* A blend's weights are in 256ths. */
    BLEND_ONE = 256
};

/* A smaller difference is rounding, and not worth a blur. */
static const double MIN_STRETCH = 1.005;

bool raster_check_size(uint64_t width, uint64_t height, struct error *error)
{
    if (width == 0 || height == 0) {
        return error_status(error, GRADERD_BAD_INPUT, "the picture has no pixels; scan it again");
    }
    if (width > MAX_SIDE || height > MAX_SIDE || width * height > MAX_MEGAPIXELS * 1000000ULL) {
        return error_status(error, GRADERD_BAD_INPUT,
                            "the picture is %" PRIu64 " by %" PRIu64 " pixels, and the limit is %d "
                            "megapixels and %d pixels a side; scan it at 200 or 300 dpi",
                            width, height, MAX_MEGAPIXELS, MAX_SIDE);
    }
    return true;
}

static float plausible_stretch(double ratio)
{
    return ratio >= MIN_STRETCH && ratio <= RASTER_MAX_STRETCH ? (float)ratio : 1;
}

bool raster_measure(struct raster *raster, uint64_t width, uint64_t height, struct view view,
                    struct error *error)
{
    if (!raster_check_size(width, height, error)) {
        return false;
    }
    raster->width = (int)width;
    raster->height = (int)height;
    raster->orientation = view.orientation;
    raster->stretch = (struct point){1, 1};
    if (view.x_density > 0 && view.y_density > 0) {
        raster->stretch = (struct point){plausible_stretch(view.y_density / view.x_density),
                                         plausible_stretch(view.x_density / view.y_density)};
    }
    return true;
}

/* How many times the shorter side, in square pixels, holds the least side. */
static float excess(const struct raster *raster, int width, int height)
{
    float side = lesser((float)width * raster->stretch.x, (float)height * raster->stretch.y);
    return side / greater((float)raster->request->least_side, 1);
}

float raster_slack(const struct raster *raster)
{
    float stretch = greater(raster->stretch.x, raster->stretch.y);
    return greater(excess(raster, raster->width, raster->height) / stretch, 1);
}

static int box_side(float factor)
{
    return (int)clamp(factor, 1, SHRINKER_MAX_BOX);
}

void raster_start(struct raster *raster, int width, int height, const struct samples *samples)
{
    /* A whole factor is much the fastest, and adds no blur beyond its own. */
    float factor = (float)box_side(excess(raster, width, height));
    raster->size = (struct point){ceilf(roundf((float)width * raster->stretch.x) / factor),
                                  ceilf(roundf((float)height * raster->stretch.y) / factor)};
    raster->shrinker = (struct shrinker){.width = width,
                                         .height = height,
                                         .box_width = box_side(factor / raster->stretch.x),
                                         .box_height = box_side(factor / raster->stretch.y),
                                         .samples = *samples};
    raster->shrinker.samples.deepens = raster->request->deepens;
    raster->has_colours |= samples->model == SAMPLES_RGB;
    bool is_final = orientation_is_upright(raster->orientation) && raster->stretch.x == 1 &&
                    raster->stretch.y == 1;
    shrinker_start(&raster->shrinker, &raster->scratch,
                   is_final ? raster->request->arena : &raster->scratch);
}

void raster_add_row(struct raster *raster, const uint8_t *row)
{
    shrinker_add_row(&raster->shrinker, row);
}

/* The two neighbours that a new row or column lies between. */
struct blend {
    int first;
    int second;
    int weight; /* of the second */
};

static struct blend blend_at(int index, int new_length, int old_length)
{
    float place = ((float)index + 0.5F) * (float)old_length / (float)new_length - 0.5F;
    place = clamp(place, 0, (float)(old_length - 1));
    int first = (int)place;
    return (struct blend){first, first + 1 < old_length ? first + 1 : first,
                          (int)((place - (float)first) * BLEND_ONE)};
}

static uint8_t mix(int first, int second, int weight)
{
    return (uint8_t)((first * (BLEND_ONE - weight) + second * weight + BLEND_ONE / 2) / BLEND_ONE);
}

static struct image with_height(const struct image *old, int height, struct arena *arena)
{
    struct image image = image_new(arena, old->width, height);
    for (int y = 0; y < height; y++) {
        struct blend blend = blend_at(y, height, old->height);
        const uint8_t *first = image_row(old, blend.first);
        const uint8_t *second = image_row(old, blend.second);
        uint8_t *row = image_row(&image, y);
        for (int x = 0; x < image.width; x++) {
            row[x] = mix(first[x], second[x], blend.weight);
        }
    }
    return image;
}

static struct image with_width(const struct image *old, int width, struct arena *arena,
                               struct arena *scratch)
{
    struct image image = image_new(arena, width, old->height);
    struct blend *blends = ARENA_NEW(scratch, struct blend, (size_t)width);
    for (int x = 0; x < width; x++) {
        blends[x] = blend_at(x, width, old->width);
    }
    for (int y = 0; y < image.height; y++) {
        const uint8_t *from = image_row(old, y);
        uint8_t *row = image_row(&image, y);
        for (int x = 0; x < width; x++) {
            row[x] = mix(from[blends[x].first], from[blends[x].second], blends[x].weight);
        }
    }
    return image;
}

static void finish(struct raster *raster)
{
    bool is_upright = orientation_is_upright(raster->orientation);
    struct arena *arena = is_upright ? raster->request->arena : &raster->scratch;
    struct image image = raster->shrinker.image;
    if (raster->stretch.x != 1) {
        image = with_width(&image, (int)raster->size.x, arena, &raster->scratch);
    } else if (raster->stretch.y != 1) {
        image = with_height(&image, (int)raster->size.y, arena);
    }
    struct point scale = {(float)raster->width / (float)image.width,
                          (float)raster->height / (float)image.height};
    if (!is_upright) {
        image = orientation_apply(raster->orientation, &image, raster->request->arena);
    }
    *raster->request->page = (struct page){
        .image = image,
        .scale = raster->orientation.transposes ? (struct point){scale.y, scale.x} : scale,
        .has_more_detail = scale.x > 1 || scale.y > 1,
        .has_colours = raster->has_colours,
        .is_one_bit = raster->shrinker.samples.bits == 1};
}

bool raster_end(struct raster *raster, bool is_complete)
{
    if (is_complete) {
        finish(raster);
    }
    arena_free(&raster->scratch);
    return is_complete;
}
