/* Every line through a finder's centre is dark, light, dark, light and dark as 1:1:3:1:1. */
#include "print/finders.h"

#include <stdbool.h>

enum {
    /* Pixels. Under two to a module nothing decodes, and the core is three modules wide. */
    LEAST_CORE = 6,
    /* The search looks at one pixel in so many, each way, which no core can slip between. */
    PROBE_STEP = 3,
    /* Pixels: a 1.2 mm module at 600 dpi, crossed at a slant, with room to spare. */
    LONGEST_RUN = 160,
    /* Odd, and large enough to cost little: a code still gets about a hundred samples. */
    THRESHOLD_STEP = 7,
    /* Fewer than a code gives, and more than a few specks do. */
    DARKEST_SAMPLES = 30
};

/* Modules by which blur or spreading ink may change a run. */
static const float RUN_TOLERANCE = 0.8F;
/* Modules by which a pair of runs may be out. Blur and ink move both its ends the same way. */
static const float PAIR_TOLERANCE = 0.55F;
/* Fax's 2.1, and a square's diagonal against its side. */
static const float MOST_ELONGATION = 3;

struct search {
    const struct image *image;
    int threshold;
};

struct step {
    int x;
    int y;
};

/* A line across a finder, in steps from where it was started. */
struct crossing {
    float middle;
    float length;
};

/* Measures the rest of the core, the gap and the ring. Fails as soon as one is far too long. */
static bool walk(const struct search *search, struct step from, struct step step, int limit,
                 int runs[3])
{
    const struct image *image = search->image;
    for (int run = 0; run < 3; run++) {
        bool dark = run != 1;
        runs[run] = 0;
        for (;;) {
            struct step next = {from.x + step.x, from.y + step.y};
            if (next.x < 0 || next.y < 0 || next.x >= image->width || next.y >= image->height) {
                return run == 2;
            }
            if ((image_row(image, next.y)[next.x] < search->threshold) != dark) {
                break;
            }
            if (++runs[run] > limit) {
                return false;
            }
            from = next;
        }
    }
    return true;
}

static bool is_near(int run, float module, float modules, float tolerance)
{
    return fabsf((float)run - modules * module) <= tolerance * module + 0.5F;
}

static bool side_fits(const int runs[3], int core, float module)
{
    return is_near(runs[1], module, 1, RUN_TOLERANCE) &&
           is_near(runs[2], module, 1, RUN_TOLERANCE) &&
           is_near(runs[1] + runs[2], module, 2, PAIR_TOLERANCE) &&
           is_near(core + runs[1], module, 4, PAIR_TOLERANCE);
}

static bool cross(const struct search *search, struct step from, struct step step, int limit,
                  struct crossing *crossing)
{
    int before[3];
    int after[3];
    if (!walk(search, from, (struct step){-step.x, -step.y}, limit, before) ||
        !walk(search, from, step, limit, after)) {
        return false;
    }
    int core = before[0] + 1 + after[0];
    int length = before[2] + before[1] + core + after[1] + after[2];
    float module = (float)length / FINDER_MODULES;
    *crossing = (struct crossing){(float)(after[0] - before[0]) / 2, (float)length};
    return side_fits(before, core, module) && side_fits(after, core, module);
}

static void record(struct finders *finders, struct finder found)
{
    for (int i = 0; i < finders->count; i++) {
        struct finder *known = &finders->items[i];
        struct point offset = point_subtract(found.centre, known->centre);
        if (fabsf(offset.x) < known->span.x / 2 && fabsf(offset.y) < known->span.y / 2) {
            known->sightings++;
            known->centre = point_step(known->centre, offset, 1 / (float)known->sightings);
            return;
        }
    }
    if (finders->count < FINDER_LIMIT) {
        finders->items[finders->count++] = found;
    }
}

/* `at` is the middle of a dark run of `core` pixels. */
static void examine(const struct search *search, struct step at, int core, struct finders *finders)
{
    const struct step right = {1, 0};
    int limit = (int)((float)core * MOST_ELONGATION);
    struct crossing across;
    struct crossing down;
    struct crossing slant;
    if (!cross(search, at, right, core, &across) ||
        !cross(search, at, (struct step){0, 1}, limit, &down)) {
        return;
    }
    float y = (float)at.y + down.middle;
    at.y = (int)y;
    if (!cross(search, at, right, limit, &across)) {
        return;
    }
    float x = (float)at.x + across.middle;
    at.x = (int)x;
    if (cross(search, at, (struct step){1, 1}, limit, &slant) &&
        cross(search, at, (struct step){1, -1}, limit, &slant)) {
        record(finders, (struct finder){{x + 0.5F, y + 0.5F}, {across.length, down.length}, 1});
    }
}

static void search_row(const struct search *search, int y, struct finders *finders)
{
    const uint8_t *row = image_row(search->image, y);
    int width = search->image->width;
    int threshold = search->threshold;
    for (int x = 0; x + PROBE_STEP < width; x += PROBE_STEP) {
        /* One test for both pixels: outlines and text seldom darken the two. */
        if ((row[x] > row[x + PROBE_STEP] ? row[x] : row[x + PROBE_STEP]) >= threshold) {
            continue;
        }
        int start = x;
        while (start > 0 && row[start - 1] < threshold) {
            start--;
        }
        while (x + 1 < width && row[x + 1] < threshold) {
            x++;
        }
        int core = x - start + 1;
        if (core >= LEAST_CORE && core <= LONGEST_RUN) {
            examine(search, (struct step){(start + x) / 2, y}, core, finders);
        }
    }
}

void finders_search(const struct image *image, int threshold, struct finders *finders)
{
    struct search search = {image, threshold};
    for (int y = 0; y < image->height; y += PROBE_STEP) {
        search_row(&search, y, finders);
    }
}

int finders_threshold(const struct image *image)
{
    int counts[IMAGE_WHITE + 1] = {0};
    int total = 0;
    for (int y = 0; y < image->height; y += THRESHOLD_STEP) {
        const uint8_t *row = image_row(image, y);
        for (int x = 0; x < image->width; x += THRESHOLD_STEP) {
            counts[row[x]]++;
            total++;
        }
    }
    int ink = 0;
    for (int seen = counts[0]; seen < DARKEST_SAMPLES && ink < IMAGE_WHITE; seen += counts[ink]) {
        ink++;
    }
    int paper = IMAGE_WHITE;
    for (int seen = counts[paper]; seen < total / 4 && paper > 0; seen += counts[paper]) {
        paper--;
    }
    return (ink + paper + 1) / 2;
}
