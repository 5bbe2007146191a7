/* No one threshold parts paper from desk in every light, so several are tried, and checked. */
#include "photo/edges.h"

#include "base/statistics.h"
#include "photo/region.h"

enum {
    THUMBNAIL_SIDE = 100, /* pixels, at least, on its shorter side */
    PROBES = 21,          /* along each side */
    WHITE_PAPER = 225,    /* grey; a border that is darker may be a desk */
    LEAST_STEP = 7,       /* grey levels, from desk to paper */
    PAPER_STRIDE = 7      /* thumbnail pixels between the samples of its grey */
};

/* Shares of the way from the desk's grey to the paper's. */
static const float THRESHOLDS[] = {0.1F, 0.22F, 0.36F, 0.5F, 0.64F, 0.78F, 0.9F};

static const float DARKER_DESK = 0.93F;      /* than the paper, for its edge to be worth seeking */
static const float PLAINLY_DESK = 0.7F;      /* likewise, for advice to be given on what is found */
static const float SMALLEST_PAGE = 0.04F;    /* of the picture */
static const float LONGEST_PAGE = 2;         /* in its own widths: Legal paper, tilted */
static const float CURL = 0.012F;            /* of a side's length, by which it may bow */
static const float LEAST_SUPPORT = 0.65F;    /* of each side; a thumb may cover the rest */
static const float SAME_CORNER = 0.02F;      /* of the picture's width */
static const float SAME_ROUGH_CORNER = 1.5F; /* thumbnail pixels: a diagonal neighbour */

/* Quantiles of grey. The paper may cover half of the border, or very little of the picture. */
static const float DESK_IN_BORDER = 0.4F;
static const float PAPER_IN_PICTURE = 0.993F;

/* Each pixel is the lightest of a few, so that print disappears. */
static struct image thumbnail_of(const struct image *image, int cell, struct arena *arena)
{
    struct image small = image_new(arena, image->width / cell, image->height / cell);
    for (int y = 0; y < small.height; y++) {
        const uint8_t *upper = image_row(image, y * cell + cell / 4);
        const uint8_t *lower = image_row(image, y * cell + cell * 3 / 4);
        for (int x = 0; x < small.width; x++) {
            int left = x * cell + cell / 4;
            int right = x * cell + cell * 3 / 4;
            int first = upper[left] > lower[right] ? upper[left] : lower[right];
            int second = upper[right] > lower[left] ? upper[right] : lower[left];
            image_row(&small, y)[x] = (uint8_t)(first > second ? first : second);
        }
    }
    return small;
}

static float grey_at(const struct image *image, struct point place)
{
    return image_sample(image, (struct point){clamp(place.x, 1, (float)image->width - 1),
                                              clamp(place.y, 1, (float)image->height - 1)});
}

/* Far enough to get past a rule, a box or a mark. */
static float lightest_along(const struct image *image, struct point from, struct point direction)
{
    static const float DISTANCES[] = {3, 7, 13, 20}; /* pixels */
    float lightest = 0;
    for (size_t i = 0; i < COUNT_OF(DISTANCES); i++) {
        lightest = greater(lightest, grey_at(image, point_step(from, direction, DISTANCES[i])));
    }
    return lightest;
}

/* How far inwards the edge lies, or NAN. A printed line has paper on both sides, and isn't one. */
static float probe(const struct image *image, struct point from, struct point inward, int reach)
{
    struct point outward = point_scale(inward, -1);
    float best = LEAST_STEP;
    float offset = NAN;
    for (int step = -reach; step <= reach; step++) {
        struct point place = point_step(from, inward, (float)step);
        float rise = grey_at(image, point_step(place, inward, 2)) -
                     grey_at(image, point_step(place, inward, -2));
        if (rise > best &&
            lightest_along(image, place, inward) - lightest_along(image, place, outward) >
                rise / 2) {
            best = rise;
            offset = (float)step;
        }
    }
    return offset;
}

/* Moves a side onto the paper's edge. Returns the share of it along which there is one. */
static float settle_side(const struct image *image, int cell, struct point ends[2])
{
    struct point along = point_subtract(ends[1], ends[0]);
    float length = point_length(along);
    struct point inward = {-along.y / length, along.x / length};
    float places[PROBES];
    float offsets[PROBES];
    size_t count = 0;
    for (int i = 0; i < PROBES; i++) {
        places[count] = ((float)i + 1) / (PROBES + 1);
        offsets[count] = probe(image, point_step(ends[0], along, places[count]), inward,
                               2 * cell + (int)(CURL * length));
        count += isnan(offsets[count]) ? 0 : 1;
    }
    /* The medians of slopes and of heights ignore the probes that found something else. */
    float values[PROBES];
    for (size_t i = 0; i < count / 2; i++) {
        size_t far = i + (count + 1) / 2;
        values[i] = (offsets[far] - offsets[i]) / (places[far] - places[i]);
    }
    float slope = median(values, count / 2);
    for (size_t i = 0; i < count; i++) {
        values[i] = offsets[i] - slope * places[i];
    }
    float height = median(values, count);
    ends[0] = point_step(ends[0], inward, height);
    ends[1] = point_step(ends[1], inward, height + slope);
    float support = 0;
    for (size_t i = 0; i < count; i++) {
        support += fabsf(values[i] - height) < CURL * length + 1 ? 1.0F / PROBES : 0;
    }
    return support;
}

static bool settle(const struct image *image, int cell, struct quad *quad)
{
    struct point sides[4][2];
    for (int i = 0; i < 4; i++) {
        sides[i][0] = point_scale(quad->corners[i], (float)cell);
        sides[i][1] = point_scale(quad->corners[(i + 1) % 4], (float)cell);
        if (point_distance(sides[i][0], sides[i][1]) < (float)(PROBES * 2) ||
            settle_side(image, cell, sides[i]) < LEAST_SUPPORT) {
            return false;
        }
    }
    for (int i = 0; i < 4; i++) {
        const struct point *before = sides[(i + 3) % 4];
        struct point one = point_subtract(before[1], before[0]);
        struct point other = point_subtract(sides[i][1], sides[i][0]);
        float share =
            point_cross(point_subtract(sides[i][0], before[0]), other) / point_cross(one, other);
        quad->corners[i] = point_step(before[0], one, share);
    }
    struct point size = quad_size(quad);
    return quad_is_squarish(quad) &&
           greater(size.x, size.y) < LONGEST_PAGE * lesser(size.x, size.y);
}

static bool is_among(const struct quad *quad, const struct quad *others, size_t count, float reach)
{
    for (size_t i = 0; i < count; i++) {
        bool is_same = true;
        for (int corner = 0; corner < 4; corner++) {
            is_same &= point_distance(quad->corners[corner], others[i].corners[corner]) < reach;
        }
        if (is_same) {
            return true;
        }
    }
    return false;
}

/* Sets the greys of the darker part of the border, and of the lighter part of the whole. */
static void measure(const struct image *small, float *desk, float *paper, struct arena *arena)
{
    float *greys = arena_raw(arena,
                             (size_t)small->width * (size_t)small->height +
                                 2 * (size_t)(small->width + small->height),
                             sizeof *greys);
    size_t count = 0;
    for (int x = 0; x < small->width; x++) {
        greys[count++] = image_row(small, 0)[x];
        greys[count++] = image_row(small, small->height - 1)[x];
    }
    for (int y = 0; y < small->height; y++) {
        greys[count++] = image_row(small, y)[0];
        greys[count++] = image_row(small, y)[small->width - 1];
    }
    *desk = quantile(greys, count, DESK_IN_BORDER);
    count = 0;
    for (int i = 0; i < small->width * small->height; i += PAPER_STRIDE) {
        greys[count++] = small->pixels[i];
    }
    *paper = quantile(greys, count, PAPER_IN_PICTURE);
}

struct edges edges_find(const struct image *image)
{
    struct edges edges = {0};
    int cell = (image->width < image->height ? image->width : image->height) / THUMBNAIL_SIDE;
    if (cell < 2) {
        return edges;
    }
    struct arena arena = {0};
    struct image small = thumbnail_of(image, cell, &arena);
    float desk = 0;
    float paper = 0;
    measure(&small, &desk, &paper, &arena);
    edges.has_surroundings = desk < WHITE_PAPER;
    edges.is_uneven = desk < DARKER_DESK * paper;
    struct quad tried[COUNT_OF(THRESHOLDS)];
    size_t tried_count = 0;
    for (size_t i = 0; edges.is_uneven && i < COUNT_OF(THRESHOLDS) && edges.count < EDGES_LIMIT;
         i++) {
        struct light_region region =
            light_region_above(&small, (int)(desk + THRESHOLDS[i] * (paper - desk)), &arena);
        bool is_small =
            quad_area(&region.quad) < SMALLEST_PAGE * (float)(small.width * small.height);
        if (i == COUNT_OF(THRESHOLDS) / 2 && desk < PLAINLY_DESK * paper) {
            edges.runs_off = region.touches_the_border;
            edges.is_far = is_small;
        }
        struct quad quad = region.quad;
        if (is_small || !quad_is_squarish(&quad) ||
            is_among(&quad, tried, tried_count, SAME_ROUGH_CORNER)) {
            continue;
        }
        tried[tried_count++] = quad;
        if (settle(image, cell, &quad) &&
            !is_among(&quad, edges.quads, edges.count, SAME_CORNER * (float)image->width)) {
            edges.quads[edges.count++] = quad;
        }
    }
    arena_free(&arena);
    return edges;
}
