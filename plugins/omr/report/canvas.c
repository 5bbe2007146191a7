#include "report/canvas.h"

#include "base/resample.h"
#include "lib/vectors.h"

#include <string.h>

enum {
    NEUTRAL = 128 /* the blue and red of any grey */
};

_Static_assert(RESAMPLE_COUNT / PLANES_GRAIN == PLANES_GRAIN, "a tile is resampled in one call");

/* Image pixels to one of ours. From here, a plain mean of four breaks fewer thin lines. */
static const float LEAST_AVERAGED_STEP = 1.5F;

/* The warp is as good as straight within a tile, so `tile` is where all of it comes from. */
WIDE_VECTORS(list_places, (const struct frame *tile, struct places *restrict places),
             (tile, places))
{
    struct point across = point_scale(tile->right, 2.0F / PLANES_GRAIN);
    struct point down = point_scale(tile->down, 2.0F / PLANES_GRAIN);
    struct point corner = frame_at(tile, -1, -1);
    for (int i = 0; i < RESAMPLE_COUNT; i++) {
        int row = i / PLANES_GRAIN;
        places->x[i] = corner.x + (float)(i % PLANES_GRAIN) * across.x + (float)row * down.x;
        places->y[i] = corner.y + (float)(i % PLANES_GRAIN) * across.y + (float)row * down.y;
    }
}

static void sample_tile(const struct image *image, struct frame tile, uint8_t *pixels, int stride)
{
    struct places places;
    uint8_t greys[RESAMPLE_COUNT];
    list_places(&tile, &places);
    bool shrinks = point_length(tile.right) * 2 / PLANES_GRAIN > LEAST_AVERAGED_STEP;
    resample(image, &places, shrinks ? RESAMPLE_MEAN : RESAMPLE_BILINEAR, greys);
    bool is_whole =
        image_holds(image, frame_at(&tile, -1, -1)) && image_holds(image, frame_at(&tile, 1, -1)) &&
        image_holds(image, frame_at(&tile, -1, 1)) && image_holds(image, frame_at(&tile, 1, 1));
    for (int i = 0; !is_whole && i < RESAMPLE_COUNT; i++) {
        if (!image_holds(image, (struct point){places.x[i], places.y[i]})) {
            greys[i] = IMAGE_WHITE;
        }
    }
    for (size_t y = 0; y < PLANES_GRAIN; y++, pixels += stride) {
        memcpy(pixels, greys + y * PLANES_GRAIN, PLANES_GRAIN);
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
    struct canvas canvas = {
        .planes.luma = luma,
        .origin = point_step(area_centre(area), image_size(&luma), -0.5F / zoom),
        .zoom = zoom,
    };
    struct point tile = {PLANES_GRAIN / zoom, PLANES_GRAIN / zoom};
    for (int y = 0; y < luma.height; y += PLANES_GRAIN) {
        for (int x = 0; x < luma.width; x += PLANES_GRAIN) {
            struct point first = {(float)x + 0.5F, (float)y + 0.5F};
            struct point centre =
                point_step(point_step(canvas.origin, first, 1 / zoom), tile, 0.5F);
            sample_tile(image, warp_frame(warp, centre, tile), image_row(&luma, y) + x, luma.width);
        }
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

/* Two pixels by two, which share their colour. */
static void paint_dot(struct planes *planes, int x, int y, struct colour colour)
{
    if (x >= 0 && y >= 0 && x < planes->blue.width && y < planes->blue.height) {
        memset(image_row(&planes->luma, 2 * y) + (ptrdiff_t)2 * x, colour.luma, 2);
        memset(image_row(&planes->luma, 2 * y + 1) + (ptrdiff_t)2 * x, colour.luma, 2);
        image_row(&planes->blue, y)[x] = colour.blue;
        image_row(&planes->red, y)[x] = colour.red;
    }
}

void canvas_write_digits(struct canvas *canvas, struct point place, const char *text,
                         struct colour colour)
{
    /* Five rows of three dots, from the top: an octal digit for each row. */
    static const unsigned GLYPHS[] = {075557, 026227, 071747, 071717, 055711,
                                      074717, 074757, 071111, 075757, 075717};
    struct point start = point_scale(point_subtract(place, canvas->origin), canvas->zoom);
    int left = (int)start.x / 2;
    int top = (int)start.y / 2 - 2;
    for (text += strcspn(text, "0123456789"); *text >= '0' && *text <= '9'; text++, left += 4) {
        for (int dot = 0; dot < 15; dot++) {
            if ((GLYPHS[*text - '0'] >> (14 - dot) & 1U) != 0) {
                paint_dot(&canvas->planes, left + dot % 3, top + dot / 3, colour);
            }
        }
    }
}
