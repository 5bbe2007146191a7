#include "marks/measure.h"

#include "base/order.h"
#include "base/statistics.h"
#include "marks/look.h"

#include <stdlib.h>
#include <string.h>

enum {
    TWIN_LIMIT = 24,   /* empty boxes that are averaged; more would change nothing */
    LEAST_TWINS = 3,   /* with fewer, a box's own ink would be much of the average */
    GRAIN = 28,        /* grey levels by which the same print varies */
    BARE_PAPER = 190,  /* grey, in an empty box, that is paper and not its letter */
    DARKEST_EMPTY = 95 /* mean grey; even a W in a dark scan leaves more light */
};

/* An empty box's share of the light in the lightest ones, at the least. */
static const float DARKEST_LETTER = 0.78F; /* whatever its letter */
static const float DARKEST_TWIN = 0.94F;   /* and of the light in its own letter's */
static const float UNKNOWN_LETTER = 0.07F; /* the level by which letters differ */
static const float SAME_SIZE = 0.08F;      /* the share by which boxes of one kind may differ */
static const float BARE_SHARE = 0.35F; /* of the mark's own darkness, below which paper is bare */

/* Quantiles of the light inside boxes. Marks only take light away, so none is below the middle. */
static const float LIGHTEST_BOXES = 0.75F;
static const float USUAL_EMPTY = 0.5F;
static const float USUAL_TWIN = 0.7F;

/* Quantiles of darkness. */
static const float MARK_DARKNESS = 0.9F; /* of a box's samples, so that a thin mark shows it too */
static const float THIRD_ARM = 0.3F;     /* of four corners: the second lightest */

/* How a kind of box looks when it is empty. */
struct blank {
    struct look usual;
    struct look darkest; /* with the print spread by a sample each way, less the grain */
    float inside;
    float outline;
};

struct member {
    const struct block *block;
    const char *label;
    size_t box;
    size_t size_class; /* the first block that has boxes like it */
    float inside;
};

struct gauge {
    struct look *looks;
    struct zones zones[2]; /* by shape */
    struct measure *measures;
    float *spare;
};

static void spread_print(struct blank *blank)
{
    for (int y = 0; y < LOOK_SIDE; y++) {
        for (int x = 0; x < LOOK_SIDE; x++) {
            const uint8_t *grey = &blank->usual.grey[y * LOOK_SIDE + x];
            const int steps[] = {x > 0 ? -1 : 0, x < LOOK_SIDE - 1 ? 1 : 0, y > 0 ? -LOOK_SIDE : 0,
                                 y < LOOK_SIDE - 1 ? LOOK_SIDE : 0};
            int darkest = *grey;
            for (size_t i = 0; i < COUNT_OF(steps); i++) {
                darkest = grey[steps[i]] < darkest ? grey[steps[i]] : darkest;
            }
            blank->darkest.grey[y * LOOK_SIDE + x] =
                (uint8_t)(darkest > GRAIN ? darkest - GRAIN : 0);
        }
    }
}

static bool is_twin(const struct member *member, float inside)
{
    return member->inside >= inside * DARKEST_TWIN && member->inside * DARKEST_TWIN <= inside;
}

/* Averages the members that have about this much light inside. Returns how many it used. */
static size_t average(const struct gauge *gauge, const struct member *members, size_t count,
                      float inside, struct blank *blank)
{
    size_t eligible = 0;
    for (size_t i = 0; i < count; i++) {
        eligible += is_twin(&members[i], inside);
    }
    uint16_t sums[LOOK_SAMPLES] = {0};
    size_t used = 0;
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_twin(&members[i], inside) && passed++ % (eligible / TWIN_LIMIT + 1) == 0) {
            const struct look *look = &gauge->looks[members[i].box];
            for (int sample = 0; sample < LOOK_SAMPLES; sample++) {
                sums[sample] += look->grey[sample];
            }
            used++;
        }
    }
    float share = 1 / greater((float)used, 1);
    for (int sample = 0; sample < LOOK_SAMPLES; sample++) {
        blank->usual.grey[sample] = (uint8_t)((float)sums[sample] * share + 0.5F);
    }
    const struct zones *zones = &gauge->zones[members[0].block->shape];
    blank->inside = look_mean(&blank->usual, zones->inside);
    blank->outline = look_mean(&blank->usual, zones->outline);
    spread_print(blank);
    return used;
}

/* The mean of how much darker than `limit` a zone is, where it is darker. */
static float excess(const struct look *look, const struct look *limit, const uint8_t *zone)
{
    uint16_t sum = 0;
    uint16_t count = 0;
    for (int i = 0; i < LOOK_SAMPLES; i++) {
        uint8_t darker = look->grey[i] < limit->grey[i] ? look->grey[i] : limit->grey[i];
        sum += (uint16_t)((uint8_t)(limit->grey[i] - darker) * zone[i]);
        count += zone[i];
    }
    return (float)sum / (float)count / IMAGE_WHITE;
}

static float bare_share(const struct look *look, const struct blank *blank, const uint8_t *inside)
{
    float darkness[LOOK_SAMPLES];
    size_t count = 0;
    float paper = lesser(BARE_PAPER, blank->inside);
    for (int i = 0; i < LOOK_SAMPLES; i++) {
        if (inside[i] != 0 && (float)blank->usual.grey[i] >= paper) {
            darkness[count++] = 1 - (float)look->grey[i] / (float)blank->usual.grey[i];
        }
    }
    float limit = quantile(darkness, count, MARK_DARKNESS) * BARE_SHARE;
    size_t bare = 0;
    for (size_t i = 0; i < count; i++) {
        bare += darkness[i] < limit;
    }
    return (float)bare / greater((float)count, 1);
}

static float arms_of(const struct look *look, const struct blank *blank, const uint8_t *corners)
{
    float darkest[4] = {0};
    for (int i = 0; i < LOOK_SAMPLES; i++) {
        if (corners[i] != 0) {
            float *corner = &darkest[i / (LOOK_SAMPLES / 2) * 2 + i % LOOK_SIDE / (LOOK_SIDE / 2)];
            *corner = greater(*corner, (float)(blank->usual.grey[i] - look->grey[i]) / IMAGE_WHITE);
        }
    }
    return quantile(darkest, COUNT_OF(darkest), THIRD_ARM);
}

static void measure(const struct gauge *gauge, const struct member *member,
                    const struct blank *blank, bool has_twin)
{
    const struct look *look = &gauge->looks[member->box];
    const struct zones *zones = &gauge->zones[member->block->shape];
    float level = 1 - member->inside / greater(blank->inside, DARKEST_EMPTY);
    bool has_ink = level > 1 - DARKEST_TWIN;
    gauge->measures[member->box] = (struct measure){
        .level = level,
        .stroke = excess(look, &blank->darkest, zones->inside),
        .spill = excess(look, &blank->darkest, zones->outside),
        .arms = has_ink ? arms_of(look, blank, zones->corners) : 0,
        .bare = has_ink ? bare_share(look, blank, zones->inside) : 1,
        .fading = (look_mean(look, zones->outline) - blank->outline) /
                  greater(IMAGE_WHITE - blank->outline, GRAIN),
        .leeway = has_twin ? 0 : UNKNOWN_LETTER,
    };
}

static float inside_quantile(const struct gauge *gauge, const struct member *members, size_t count,
                             float least, float share)
{
    size_t eligible = 0;
    for (size_t i = 0; i < count; i++) {
        gauge->spare[eligible] = members[i].inside;
        eligible += members[i].inside >= least;
    }
    return quantile(gauge->spare, eligible, share);
}

/* Boxes of one size, in order of their labels. Even a student who marks every A leaves B empty. */
static void measure_size_class(const struct gauge *gauge, const struct member *members,
                               size_t count)
{
    float lightest = inside_quantile(gauge, members, count, 0, LIGHTEST_BOXES);
    struct blank general;
    average(gauge, members, count,
            inside_quantile(gauge, members, count, lightest * DARKEST_LETTER, USUAL_EMPTY),
            &general);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(members[end].label, members[first].label) == 0) {
            end++;
        }
        const struct member *twins = members + first;
        float usual =
            inside_quantile(gauge, twins, end - first, lightest * DARKEST_LETTER, USUAL_TWIN);
        struct blank own;
        bool has_twin = usual > 0 && average(gauge, twins, end - first, usual, &own) >= LEAST_TWINS;
        for (size_t i = first; i < end; i++) {
            measure(gauge, &members[i], has_twin ? &own : &general, has_twin);
        }
    }
}

static int compare_members(const void *left, const void *right)
{
    const struct member *a = left;
    const struct member *b = right;
    if (a->size_class != b->size_class) {
        return a->size_class < b->size_class ? -1 : 1;
    }
    int order = a->label == b->label ? 0 : strcmp(a->label, b->label);
    return order != 0 ? order : ORDER_OF(a->box, b->box);
}

static size_t size_class_of(const struct layout *layout, const struct block *block)
{
    const struct block *other = layout->blocks;
    while (other->shape != block->shape ||
           point_distance(other->size, block->size) > SAME_SIZE * point_length(block->size)) {
        other++;
    }
    return (size_t)(other - layout->blocks);
}

/* Takes the looks of the boxes that are read, lists them, and returns how many there are. */
static size_t take_looks(const struct image *image, const struct placement *placement,
                         const struct gauge *gauge, struct member *members)
{
    size_t count = 0;
    size_t box = 0;
    for (size_t i = 0; i < placement->layout->block_count; i++) {
        const struct block *block = &placement->layout->blocks[i];
        size_t size_class = size_class_of(placement->layout, block);
        for (size_t group = 0; group < block->group_count; group++, box += block->option_count) {
            if (block->role == ROLE_UNUSED) {
                continue;
            }
            looks_take(image, placement->boxes + box, block->option_count, gauge->looks + box);
            for (size_t option = 0; option < block->option_count; option++) {
                members[count++] = (struct member){
                    block, block->labels[option], box + option, size_class,
                    look_mean(&gauge->looks[box + option], gauge->zones[block->shape].inside)};
            }
        }
    }
    return count;
}

struct measure *measure_boxes(const struct image *image, const struct placement *placement,
                              struct arena *arena)
{
    struct gauge gauge = {
        .looks = arena_raw(arena, placement->box_count, sizeof(struct look)),
        .measures = ARENA_NEW(arena, struct measure, placement->box_count),
        .spare = ARENA_NEW(arena, float, placement->box_count),
    };
    zones_of(SHAPE_ELLIPSE, &gauge.zones[SHAPE_ELLIPSE]);
    zones_of(SHAPE_RECTANGLE, &gauge.zones[SHAPE_RECTANGLE]);
    struct member *members = ARENA_NEW(arena, struct member, placement->box_count);
    size_t count = take_looks(image, placement, &gauge, members);
    qsort(members, count, sizeof *members, compare_members);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && members[end].size_class == members[first].size_class) {
            end++;
        }
        measure_size_class(&gauge, members + first, end - first);
    }
    return gauge.measures;
}
