/* Each blob is compared with the marker's picture stretched to its size, so any scale will do. */
#include "locate/markers.h"

#include "base/order.h"
#include "base/resample.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = RESAMPLE_COUNT,
    SIDE = 16, /* the root of that */
    TURNS = 4,
    LEADERS_TRIED = 16 /* the likest blobs, each of which gives the size for one search */
};

static const float REACH = 1.25F;         /* beyond the ink, so that a solid marker has an edge */
static const float LEAST_LIKENESS = 0.4F; /* a correlation */
static const float TURNING_GAIN = 0.05F;  /* in that, so that a symmetrical marker stays unturned */
static const float MOST_STRETCH = 1.5F;   /* of a blob against the marker, as tilt may give */
static const float SIZE_SHARE = 0.22F;    /* by which the four markers may differ */
static const float SMALLEST_SPAN = 0.08F; /* of the image, between the markers */

/* Of the first blob's likeness, that the others need: strictly, and then with leeway. */
static const float LIKENESS_SHARES[] = {0.85F, 0.6F};

struct lookalike {
    const struct blob *blob;
    float likeness;
    int turns;
};

/* Samples with no mean and a unit length, so that a sum of products is a correlation. */
static void sample(const struct image *image, const struct frame *frame, float samples[SAMPLES])
{
    float sum = 0;
    float squares = 0;
    memset(samples, 0, SAMPLES * sizeof *samples);
    for (int part = 0; part < 4; part++) {
        int lower = part / 2;
        struct places places;
        uint8_t greys[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            int row = i / SIDE;
            float x = ((float)(i % SIDE * 4 + part % 2 * 2 + 1) / (2 * SIDE) - 1) * REACH;
            float y = ((float)(row * 4 + lower * 2 + 1) / (2 * SIDE) - 1) * REACH;
            places.x[i] = frame_at(frame, x, y).x;
            places.y[i] = frame_at(frame, x, y).y;
        }
        resample(image, &places, RESAMPLE_BILINEAR, greys);
        for (int i = 0; i < SAMPLES; i++) {
            samples[i] += (float)greys[i];
            sum += (float)greys[i];
        }
    }
    for (int i = 0; i < SAMPLES; i++) {
        samples[i] -= sum / SAMPLES;
        squares += samples[i] * samples[i];
    }
    for (int i = 0; i < SAMPLES; i++) {
        samples[i] /= sqrtf(squares + 1);
    }
}

static struct frame ink_of(const struct image *marker)
{
    struct grey_range range = image_range(marker);
    struct area area = area_nothing();
    for (int y = 0; y < marker->height; y++) {
        for (int x = 0; x < marker->width; x++) {
            if (2 * image_row(marker, y)[x] <= range.darkest + range.lightest) {
                area = area_including(area, (struct point){(float)x, (float)y});
                area = area_including(area, (struct point){(float)x + 1, (float)y + 1});
            }
        }
    }
    return (struct frame){
        area_centre(area), {area_size(area).x / 2, 0}, {0, area_size(area).y / 2}};
}

static struct frame turned(struct frame frame, int turns)
{
    for (int turn = 0; turn < turns; turn++) {
        frame = (struct frame){frame.centre, frame.down, point_scale(frame.right, -1)};
    }
    return frame;
}

static struct frame frame_of(const struct blob *blob)
{
    return (struct frame){blob->centre, {blob->size.x / 2, 0}, {0, blob->size.y / 2}};
}

static int compare_lookalikes(const void *left, const void *right)
{
    const struct lookalike *a = left;
    const struct lookalike *b = right;
    return a->likeness != b->likeness ? ORDER_OF(b->likeness, a->likeness)
                                      : ORDER_OF(a->blob, b->blob);
}

static struct lookalike compare(const struct image *image, const struct blob *blob,
                                float models[TURNS][SAMPLES], float shape)
{
    struct lookalike lookalike = {blob, 0, 0};
    float stretch =
        greater(blob->size.x, blob->size.y) / lesser(blob->size.x, blob->size.y) / shape;
    if (blob->patch != NULL || lesser(blob->size.x, blob->size.y) < PATCH_SMALLEST_BOX ||
        stretch > MOST_STRETCH || stretch * MOST_STRETCH < 1) {
        return lookalike;
    }
    float samples[SAMPLES];
    struct frame frame = frame_of(blob);
    sample(image, &frame, samples);
    for (int turns = 0; turns < TURNS; turns++) {
        float likeness = 0;
        for (int i = 0; i < SAMPLES; i++) {
            likeness += samples[i] * models[turns][i];
        }
        if (likeness > lookalike.likeness + (turns > 0 ? TURNING_GAIN : 0)) {
            lookalike = (struct lookalike){blob, likeness, turns};
        }
    }
    return lookalike;
}

/* The outermost of those that are the size of the first, and nearly as like the marker. */
static struct quad outermost(const struct lookalike *lookalikes, size_t count, struct point offset,
                             float least_share)
{
    static const struct point OUTWARD[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    struct size_range sizes = size_range_around(lookalikes[0].blob->size, SIZE_SHARE, SIZE_SHARE);
    struct quad quad;
    for (size_t corner = 0; corner < COUNT_OF(OUTWARD); corner++) {
        const struct lookalike *best = lookalikes;
        for (const struct lookalike *each = lookalikes;
             each < lookalikes + count && each->likeness >= least_share * lookalikes->likeness;
             each++) {
            bool is_further = point_dot(point_subtract(each->blob->centre, best->blob->centre),
                                        OUTWARD[corner]) > 0;
            best = is_further && size_range_has(&sizes, each->blob->size) ? each : best;
        }
        struct frame frame = turned(frame_of(best->blob), (TURNS - best->turns) % TURNS);
        quad.corners[corner] = frame_at(&frame, offset.x, offset.y);
    }
    return quad;
}

size_t markers_find(const struct survey *survey, const struct image *marker,
                    struct quad quads[MARKERS_GUESS_LIMIT], struct arena *arena)
{
    struct frame ink = ink_of(marker);
    float models[TURNS][SAMPLES];
    for (int turns = 0; turns < TURNS; turns++) {
        struct frame frame = turned(ink, turns);
        sample(marker, &frame, models[turns]);
    }
    struct lookalike *lookalikes = ARENA_NEW(arena, struct lookalike, survey->blobs.count);
    float shape = greater(ink.right.x, ink.down.y) / lesser(ink.right.x, ink.down.y);
    size_t count = 0;
    for (size_t i = 0; i < survey->blobs.count; i++) {
        lookalikes[count] = compare(survey->image, &survey->blobs.items[i], models, shape);
        count += lookalikes[count].likeness >= LEAST_LIKENESS;
    }
    qsort(lookalikes, count, sizeof *lookalikes, compare_lookalikes);

    /* A template measures from the middle of the marker's picture, wherever its ink is. */
    struct point offset = {((float)marker->width / 2 - ink.centre.x) / ink.right.x,
                           ((float)marker->height / 2 - ink.centre.y) / ink.down.y};
    size_t found = 0;
    size_t searches = COUNT_OF(LIKENESS_SHARES) * (count < LEADERS_TRIED ? count : LEADERS_TRIED);
    for (size_t i = 0; i < searches && found < MARKERS_GUESS_LIMIT; i++) {
        size_t first = i / COUNT_OF(LIKENESS_SHARES);
        quads[found] = outermost(lookalikes + first, count - first, offset,
                                 LIKENESS_SHARES[i % COUNT_OF(LIKENESS_SHARES)]);
        bool is_new = quad_is_squarish(&quads[found]) &&
                      quad_area(&quads[found]) > SMALLEST_SPAN * (float)survey->image->width *
                                                     (float)survey->image->height;
        for (size_t j = 0; j < found; j++) {
            is_new &= quad_area(&quads[j]) != quad_area(&quads[found]);
        }
        found += is_new;
    }
    return found;
}
