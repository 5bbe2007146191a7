#include "marks/rings.h"

#include "base/statistics.h"

enum {
    RAYS = 16,
    STEPS = 12, /* along a ray */
    SAMPLES = RAYS * STEPS,
    MOST_TWINS = 16,
    LEAST_TWINS = 4,
    FILLED_PERCENT = 70 /* of the questions */
};

/* In half sides of a box, from its centre. */
static const float NEAREST = 0.6F;
static const float FURTHEST = 1.8F;

static const float FILLED_LEVEL = 0.3F;
static const float LEAST_INK = 38;   /* grey levels */
static const float UNRINGED = 0.65F; /* a quantile of the twins' greys */

struct surroundings {
    uint8_t greys[SAMPLES];
};

static bool is_mostly_filled(const struct layout *layout, const struct measure *measures)
{
    size_t count = 0;
    size_t filled = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        for (size_t box = 0; block->role == ROLE_QUESTIONS && box < block_box_count(block); box++) {
            count += box % block->option_count == 0;
            filled += measures[box].level > FILLED_LEVEL;
        }
        measures += block_box_count(block);
    }
    return filled * 100 >= count * FILLED_PERCENT;
}

static void take(const struct image *image, const struct frame *box, const struct point *places,
                 struct surroundings *seen)
{
    for (int i = 0; i < SAMPLES; i++) {
        seen->greys[i] = (uint8_t)image_sample(image, frame_at(box, places[i].x, places[i].y));
    }
}

/* The lightest that is ink, going by the twins' print there and a step either way. */
static void find_limits(const struct surroundings *twins, size_t count, size_t stride,
                        float limits[SAMPLES])
{
    float usual[SAMPLES];
    size_t used = count < MOST_TWINS ? count : MOST_TWINS;
    for (int i = 0; i < SAMPLES; i++) {
        float greys[MOST_TWINS];
        for (size_t twin = 0; twin < used; twin++) {
            size_t place = twin * count / used * stride;
            greys[twin] = twins[place].greys[i];
        }
        usual[i] = quantile(greys, used, UNRINGED);
    }
    for (int i = 0; i < SAMPLES; i++) {
        limits[i] = lesser(usual[i],
                           lesser(usual[i - (i % STEPS > 0)], usual[i + (i % STEPS < STEPS - 1)])) -
                    LEAST_INK;
    }
}

/* Ink on one side only is a neighbour's, so a ray counts only with the one opposite or its like. */
static float share_ringed(const struct surroundings *seen, const float limits[SAMPLES])
{
    bool is_inked[RAYS] = {false};
    for (int i = 0; i < SAMPLES; i++) {
        is_inked[i / STEPS] |= (float)seen->greys[i] < limits[i];
    }
    int count = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        int opposite = ray + RAYS / 2;
        count += is_inked[ray] && (is_inked[opposite % RAYS] || is_inked[(opposite + 1) % RAYS] ||
                                   is_inked[(opposite - 1) % RAYS]);
    }
    return (float)count / RAYS;
}

static void measure_block(const struct block *block, const struct surroundings *seen,
                          struct measure *measures)
{
    size_t options = block->option_count;
    bool has_twins = block->group_count >= LEAST_TWINS;
    for (size_t option = 0; option < options; option++) {
        float limits[SAMPLES];
        find_limits(has_twins ? seen + option : seen,
                    has_twins ? block->group_count : block_box_count(block),
                    has_twins ? options : 1, limits);
        for (size_t box = option; box < block_box_count(block); box += options) {
            measures[box].ring = share_ringed(&seen[box], limits);
        }
    }
}

void rings_measure(const struct image *image, const struct placement *placement,
                   struct measure *measures, struct arena *arena)
{
    const struct layout *layout = placement->layout;
    if (is_mostly_filled(layout, measures)) {
        return;
    }
    struct point places[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        int ray = i / STEPS;
        float angle = 2 * (float)M_PI * (float)ray / RAYS;
        places[i] = point_scale((struct point){cosf(angle), sinf(angle)},
                                NEAREST + (FURTHEST - NEAREST) * (float)(i % STEPS) / (STEPS - 1));
    }
    struct surroundings *seen = arena_raw(arena, placement->box_count, sizeof *seen);
    size_t first = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         first += block_box_count(block++)) {
        for (size_t box = first; block->role != ROLE_UNUSED && box < first + block_box_count(block);
             box++) {
            take(image, &placement->boxes[box], places, &seen[box]);
        }
        if (block->role != ROLE_UNUSED) {
            measure_block(block, seen + first, measures + first);
        }
    }
}
