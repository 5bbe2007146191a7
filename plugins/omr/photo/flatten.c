#include "photo/flatten.h"

#include "base/resample.h"
#include "lib/vectors.h"

#include <string.h>

enum {
    SMALLEST_SIDE = 800, /* pixels: a smaller page is enlarged, so that its boxes can be traced */
    LARGEST_SIDE = 4000  /* bounds the memory that a long or tilted page takes */
};

/* In lengths of the picture's diagonal: a phone's main lens, of about 27 mm. */
static const float FOCAL_LENGTH = 0.63F;

/* What a scanner gives. */
static const float FULL_PAGE = 0.6F;    /* of the picture */
static const float MOST_TAPER = 0.025F; /* by which opposite sides differ */

bool flatten_is_needed(const struct image *image, const struct quad *page)
{
    const struct point *at = page->corners;
    struct point top = point_subtract(at[1], at[0]);
    struct point left = point_subtract(at[3], at[0]);
    struct point taper = point_subtract(point_subtract(at[2], at[3]), top);
    return quad_area(page) < FULL_PAGE * (float)image->width * (float)image->height ||
           fabsf(top.y) > SCANNER_MOST_SKEW * point_length(top) ||
           fabsf(left.x) > SCANNER_MOST_SKEW * point_length(left) ||
           point_length(taper) > MOST_TAPER * point_length(top);
}

/* The true length of the side that one column of the map stands for, in some unit. */
static float length_in_space(const struct perspective *view, int column, struct point picture)
{
    float depth = view->depth[column];
    struct point across = {view->x[column] - depth * picture.x / 2,
                           view->y[column] - depth * picture.y / 2};
    return hypotf(point_length(across), depth * FOCAL_LENGTH * point_length(picture));
}

/* Where the flat page's pixels come from, along row `y` from column `x`. */
WIDE_VECTORS(list_places, (struct perspective view, int x, int y, struct places *places),
             (view, x, y, places))
{
    for (int i = 0; i < RESAMPLE_COUNT; i++) {
        struct point place =
            perspective_apply(&view, (struct point){(float)(x + i) + 0.5F, (float)y + 0.5F});
        places->x[i] = place.x;
        places->y[i] = place.y;
    }
}

struct image flatten_page(const struct image *image, const struct quad *page,
                          struct perspective *view, struct arena *arena)
{
    struct point picture = image_size(image);
    struct perspective unit = perspective_onto(page, (struct point){1, 1});
    struct point size = {length_in_space(&unit, 0, picture), length_in_space(&unit, 1, picture)};
    struct point seen = quad_size(page);
    float scale =
        greater(greater(seen.x / size.x, seen.y / size.y), SMALLEST_SIDE / lesser(size.x, size.y));
    scale = lesser(scale, LARGEST_SIDE / greater(size.x, size.y));
    struct image flat = image_new(arena, (int)(size.x * scale) + 1, (int)(size.y * scale) + 1);
    *view = perspective_onto(page, image_size(&flat));
    for (int y = 0; y < flat.height; y++) {
        for (int x = 0; x < flat.width; x += RESAMPLE_COUNT) {
            struct places places;
            uint8_t greys[RESAMPLE_COUNT];
            list_places(*view, x, y, &places);
            resample(image, &places, RESAMPLE_BILINEAR, greys);
            int count = flat.width - x < RESAMPLE_COUNT ? flat.width - x : RESAMPLE_COUNT;
            memcpy(image_row(&flat, y) + x, greys, (size_t)count);
        }
    }
    return flat;
}
