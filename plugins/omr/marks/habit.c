#include "marks/habit.h"

#include "base/statistics.h"

#include <stddef.h>

enum {
    SEVERAL_PERCENT = 15, /* of the answers; changes of mind are rarer */
    FEW_MARKS = 4         /* so few may all be smudges, and say little about the student */
};

/* Levels. Soft pencil on real scans is about 0.5, and the lightest that is meant about 0.2. */
static const float SURELY_NOT_EMPTY = 0.11F;
static const float ORDINARY_MARK = 0.45F;
static const float NOISES_TO_A_MARK = 5; /* spreads of an empty box's level */

static const float PLAIN_MARK = 0.6F; /* of the usual one */

static const float MOST_NOISE = 2.5F; /* times that of the boxes which can hold no answer */
static const float LEAST_NOISE = 0.002F;

static const float NEARLY_ALL = 0.9F; /* a quantile, which leaves out the smudged boxes */
static const float DEVIATIONS_PER_MEDIAN = 1.48F; /* of a normal distribution */

/* Some of a sheet's boxes, and room to sort one of their measures. */
struct selection {
    const struct measure **items;
    size_t count;
    float *values;
};

/* `member` is an offset in `struct measure`. */
static float *values_of(const struct selection *selection, size_t member)
{
    for (size_t i = 0; i < selection->count; i++) {
        selection->values[i] = *(const float *)((const char *)selection->items[i] + member);
    }
    return selection->values;
}

#define VALUES(selection, member) values_of(selection, offsetof(struct measure, member))

static float usual_and_spread(float *values, size_t count, float *spread)
{
    float usual = median(values, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = fabsf(values[i] - usual);
    }
    *spread = median(values, count) * DEVIATIONS_PER_MEDIAN;
    return usual;
}

/* With `but_inkiest`, it leaves out the box of each group that a thin cross would be in. */
static void select_empty(const struct layout *layout, const struct measure *measures,
                         bool but_inkiest, struct selection *selection)
{
    selection->count = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        for (size_t group = 0; group < block->group_count;
             group++, measures += block->option_count) {
            const struct measure *inkiest = measures;
            for (const struct measure *box = measures; box < measures + block->option_count;
                 box++) {
                inkiest =
                    box->stroke + box->spill > inkiest->stroke + inkiest->spill ? box : inkiest;
            }
            for (const struct measure *box = measures;
                 block->role != ROLE_UNUSED && box < measures + block->option_count; box++) {
                selection->items[selection->count] = box;
                selection->count +=
                    box->level < SURELY_NOT_EMPTY && !(but_inkiest && box == inkiest);
            }
        }
    }
}

/* The darkest of each group, since a lighter one beside it may be an erasure. */
static void select_marks(const struct layout *layout, const struct measure *measures,
                         enum block_role role, float least, struct selection *selection)
{
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t group = 0; group < block->group_count; group++) {
            const struct measure *darkest = measures;
            for (size_t option = 0; option < block->option_count; option++, measures++) {
                darkest = measures->level > darkest->level ? measures : darkest;
            }
            if (block->role == role && darkest->level > least) {
                selection->items[selection->count++] = darkest;
            }
        }
    }
}

static bool takes_several(const struct layout *layout, const struct measure *measures, float level)
{
    size_t answered = 0;
    size_t several = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t group = 0; group < block->group_count; group++) {
            size_t marks = 0;
            for (size_t option = 0; option < block->option_count; option++, measures++) {
                marks += block->role == ROLE_QUESTIONS && measures->level > level * PLAIN_MARK;
            }
            answered += marks > 0;
            several += marks > 1;
        }
    }
    return several > FEW_MARKS && several * 100 >= answered * SEVERAL_PERCENT;
}

struct habit habit_of(const struct layout *layout, const struct measure *measures,
                      struct arena *arena)
{
    size_t box_count = layout_box_count(layout);
    struct selection boxes = {ARENA_NEW(arena, const struct measure *, box_count), 0,
                              ARENA_NEW(arena, float, box_count)};
    struct habit habit = {0};
    select_empty(layout, measures, false, &boxes);
    usual_and_spread(VALUES(&boxes, level), boxes.count, &habit.noise);
    usual_and_spread(VALUES(&boxes, fading), boxes.count, &habit.fading_noise);
    habit.level_noise = quantile(VALUES(&boxes, level), boxes.count, NEARLY_ALL);
    habit.stroke_noise = quantile(VALUES(&boxes, stroke), boxes.count, NEARLY_ALL);
    habit.spill_noise = quantile(VALUES(&boxes, spill), boxes.count, NEARLY_ALL);
    select_empty(layout, measures, true, &boxes);
    habit.stroke_noise = lesser(
        habit.stroke_noise,
        MOST_NOISE * quantile(VALUES(&boxes, stroke), boxes.count, NEARLY_ALL) + LEAST_NOISE);
    habit.spill_noise =
        lesser(habit.spill_noise,
               MOST_NOISE * quantile(VALUES(&boxes, spill), boxes.count, NEARLY_ALL) + LEAST_NOISE);

    /* A name or number may have been filled in by someone else, with another pen. */
    float least = greater(SURELY_NOT_EMPTY, NOISES_TO_A_MARK * habit.noise);
    boxes.count = 0;
    select_marks(layout, measures, ROLE_QUESTIONS, least, &boxes);
    if (boxes.count <= FEW_MARKS) {
        select_marks(layout, measures, ROLE_FIELD, least, &boxes);
    }
    habit.level = usual_and_spread(VALUES(&boxes, level), boxes.count, &habit.level_spread);
    habit.bare = usual_and_spread(VALUES(&boxes, bare), boxes.count, &habit.bare_spread);
    habit.spill = usual_and_spread(VALUES(&boxes, spill), boxes.count, &habit.spill_spread);
    habit.arms = usual_and_spread(VALUES(&boxes, arms), boxes.count, &habit.arms_spread);
    if (boxes.count <= FEW_MARKS) {
        habit.level = greater(habit.level, ORDINARY_MARK);
        habit.level_spread = habit.bare = habit.bare_spread = habit.spill_spread = 0;
        habit.arms = habit.arms_spread = 0;
    }
    habit.takes_several = takes_several(layout, measures, habit.level);
    return habit;
}
