#include "report/canvas.h"

#include <string.h>

enum {
    NEUTRAL = 128,     /* the blue and red of any grey */
    FRACTION_BITS = 16 /* of a place in fixed point */
};

static const float FIXED_ONE = 1 << FRACTION_BITS;

/* Whether all four pixels around a place exist, with one to spare for rounding. */
static bool is_well_inside(const struct image *image, struct point place)
{
    return place.x >= 2 && place.y >= 2 && place.x < (float)(image->width - 2) &&
           place.y < (float)(image->height - 2);
}

/* Samples PLANES_GRAIN pixels along a line, from `from` and up to `to`. */
static void sample_run(const struct image *image, struct point from, struct point to,
                       uint8_t *restrict pixels)
{
    struct point step = point_scale(point_subtract(to, from), 1.0F / PLANES_GRAIN);
    if (!is_well_inside(image, from) || !is_well_inside(image, to)) {
        for (int i = 0; i < PLANES_GRAIN; i++) {
            pixels[i] = (uint8_t)image_sample(image, point_step(from, step, (float)i));
        }
        return;
    }
    int64_t x = (int64_t)((from.x - 0.5F) * FIXED_ONE);
    int64_t y = (int64_t)((from.y - 0.5F) * FIXED_ONE);
    int64_t step_x = (int64_t)(step.x * FIXED_ONE);
    int64_t step_y = (int64_t)(step.y * FIXED_ONE);
    const uint8_t *source = image->pixels;
    int64_t width = image->width;
    for (int i = 0; i < PLANES_GRAIN; i++, x += step_x, y += step_y) {
        const uint8_t *upper = source + (y >> FRACTION_BITS) * width + (x >> FRACTION_BITS);
        int across = (uint8_t)(x >> (FRACTION_BITS - 8));
        int down = (uint8_t)(y >> (FRACTION_BITS - 8));
        int top = upper[0] * 256 + across * (upper[1] - upper[0]);
        int bottom = upper[width] * 256 + across * (upper[width + 1] - upper[width]);
        pixels[i] = (uint8_t)((top * 256 + down * (bottom - top)) >> 16);
    }
}

static struct point source_of(const struct canvas *canvas, const struct warp *warp, int x, int y)
{
    struct point centre = {(float)x + 0.5F, (float)y + 0.5F};
    return warp_apply(warp, point_step(canvas->origin, centre, 1 / canvas->zoom));
}

/* The warp is as good as straight within a tile, so only the tile's corners go through it. */
static void sample_strip(struct canvas *canvas, const struct image *image, const struct warp *warp,
                         int top)
{
    const struct image *luma = &canvas->planes.luma;
    struct point left[] = {source_of(canvas, warp, 0, top),
                           source_of(canvas, warp, 0, top + PLANES_GRAIN)};
    for (int x = 0; x < luma->width; x += PLANES_GRAIN) {
        struct point right[] = {source_of(canvas, warp, x + PLANES_GRAIN, top),
                                source_of(canvas, warp, x + PLANES_GRAIN, top + PLANES_GRAIN)};
        for (int y = 0; y < PLANES_GRAIN; y++) {
            float share = (float)y / PLANES_GRAIN;
            sample_run(image, point_step(left[0], point_subtract(left[1], left[0]), share),
                       point_step(right[0], point_subtract(right[1], right[0]), share),
                       image_row(luma, top + y) + x);
        }
        memcpy(left, right, sizeof left);
    }
}

static int whole_tiles(float pixels)
{
    return PLANES_GRAIN * (int)greater(ceilf(roundf(pixels) / PLANES_GRAIN), 1);
}

struct canvas canvas_new(const struct image *image, const struct warp *warp, struct area area,
                         float zoom, struct arena *arena)
{
    struct point size = point_scale(area_size(area), zoom);
    struct image luma = image_new(arena, whole_tiles(size.x), whole_tiles(size.y));
    struct point pixels = {(float)luma.width, (float)luma.height};
    struct canvas canvas = {
        .planes.luma = luma,
        .origin = point_step(area_centre(area), pixels, -0.5F / zoom),
        .zoom = zoom,
    };
    for (int top = 0; top < luma.height; top += PLANES_GRAIN) {
        sample_strip(&canvas, image, warp, top);
    }
    return canvas;
}

static struct image neutral_plane(const struct image *luma, struct arena *arena)
{
    struct image plane = image_new(arena, luma->width / 2, luma->height / 2);
    memset(plane.pixels, NEUTRAL, (size_t)plane.width * (size_t)plane.height);
    return plane;
}

void canvas_add_colour(struct canvas *canvas, struct arena *arena)
{
    canvas->planes.blue = neutral_plane(&canvas->planes.luma, arena);
    canvas->planes.red = neutral_plane(&canvas->planes.luma, arena);
}

static struct area in_pixels(const struct canvas *canvas, struct area area)
{
    return (struct area){point_scale(point_subtract(area.low, canvas->origin), canvas->zoom),
                         point_scale(point_subtract(area.high, canvas->origin), canvas->zoom)};
}

/* The pixels from `left` and `top`, and up to `right` and `bottom`. */
struct span {
    int left;
    int top;
    int right;
    int bottom;
};

static struct span span_around(const struct image *plane, struct area area, float margin)
{
    return (struct span){(int)clamp(area.low.x - margin, 0, (float)plane->width),
                         (int)clamp(area.low.y - margin, 0, (float)plane->height),
                         (int)clamp(area.high.x + margin + 1, 0, (float)plane->width),
                         (int)clamp(area.high.y + margin + 1, 0, (float)plane->height)};
}

void canvas_highlight(struct canvas *canvas, struct area area, struct colour colour)
{
    struct planes *planes = &canvas->planes;
    struct span span = span_around(&planes->luma, in_pixels(canvas, area), 0);
    for (int y = span.top; y < span.bottom; y++) {
        uint8_t *luma = image_row(&planes->luma, y);
        for (int x = span.left; x < span.right; x++) {
            luma[x] = (uint8_t)(luma[x] * colour.luma / IMAGE_WHITE);
            image_row(&planes->blue, y / 2)[x / 2] = colour.blue;
            image_row(&planes->red, y / 2)[x / 2] = colour.red;
        }
    }
}

static void blend(uint8_t *pixel, uint8_t value, float cover)
{
    *pixel = (uint8_t)((float)*pixel + cover * (float)(value - *pixel) + 0.5F);
}

void canvas_ring(struct canvas *canvas, struct area area, float roundness, float width,
                 struct colour colour)
{
    struct planes *planes = &canvas->planes;
    area = in_pixels(canvas, area);
    struct point centre = area_centre(area);
    struct point half = point_scale(area_size(area), 0.5F);
    float radius = roundness * lesser(half.x, half.y);
    struct span span = span_around(&planes->luma, area, width);
    for (int y = span.top; y < span.bottom; y++) {
        float below = greater(fabsf((float)y + 0.5F - centre.y) - half.y + radius, -1);
        for (int x = span.left; x < span.right; x++) {
            float beside = greater(fabsf((float)x + 0.5F - centre.x) - half.x + radius, -1);
            float outside = (beside > 0 && below > 0 ? point_length((struct point){beside, below})
                                                     : greater(beside, below)) -
                            radius;
            float cover = lesser(lesser(outside, width - outside) + 0.5F, 1);
            if (cover > 0) {
                blend(&image_row(&planes->luma, y)[x], colour.luma, cover);
                blend(&image_row(&planes->blue, y / 2)[x / 2], colour.blue, cover / 2);
                blend(&image_row(&planes->red, y / 2)[x / 2], colour.red, cover / 2);
            }
        }
    }
}
