#include "marks/judge.h"

#include "marks/habit.h"

#include <stdlib.h>

/* Shares of the student's usual mark. */
static const float LIGHTEST_MARK = 0.33F; /* real pencil marks go down to 0.4 of the usual */
static const float ERASED_BESIDE_MARK = 0.5F;
static const float ALWAYS_FAINT = 0.5F;
static const float NEVER_FAINT = 0.7F;
static const float SMUDGE_BESIDE_MARK = 0.25F;

/* Levels that an empty box's letter and the scan's grain don't reach. */
static const float LEAST_FILLED = 0.12F;
static const float FAINT_HABIT = 0.28F; /* if the usual mark is as light, some may be lost */
static const float LEAST_SMUDGE = 0.04F;
static const float STANDS_OUT = 0.028F; /* above the rest of an unanswered question */
static const float ALWAYS_STANDS_OUT = 0.07F;
static const float UNKNOWN_LETTER = 0.07F; /* more, where no box of the same letter is empty */

static const float UNEVEN_PAIR = 0.92F; /* the lighter of two marks, against the darker */
static const float OVERDRAWN = 1.05F;   /* crossing a mark out darkens it */

static const float UNEVEN_AMONG_SEVERAL = 0.6F;
static const float LEAST_STROKE = 0.012F;
static const float STROKE_BESIDE_MARK = 0.008F;
static const float LEAST_SPILL = 0.035F;
static const float LEAST_ARMS = 0.16F; /* against the usual mark's level */
static const float LONE_ARMS = 0.5F;
static const float ARMS_PER_SPILL = 4; /* a cross is thin, where a blot spills all round */
static const float LEAST_BARE = 0.34F; /* a cross leaves more paper bare than this, and so a tick */
static const float MOST_BARE = 0.6F;   /* and no scribble leaves as much as this */
static const float LEAST_FADING = 0.5F;

/* How many spreads from the usual make an oddity. */
static const float ODD_EMPTY = 4.5F;
static const float ODD_ALONE = 3; /* in a question with no answer */
static const float ODD_MARK = 3.5F;
static const float ODD_IN_PAIR = 2.5F;

enum {
    /* If so many of the marks are faint, the scan may have lost others altogether. */
    FAINT_SHEET_PERCENT = 12,
    NEAR_THRESHOLD = 24 /* grey levels: a box so near to the other reading is always doubted */
};

/* One question, or one digit. */
struct group {
    const struct measure *measures;
    struct mark *marks;
    size_t count;
    float darkest;
    float second_darkest;
    size_t filled;
};

/* 255 for an empty box, 127 at the threshold and 0 for the usual mark. */
static uint8_t grey_of(float level, float threshold, float usual)
{
    if (level < threshold) {
        float share = greater(level, 0) / threshold;
        return (uint8_t)(IMAGE_WHITE - share * (IMAGE_WHITE - GREY_LIGHTEST_FILLED - 1));
    }
    float share = (level - threshold) / greater(usual - threshold, LEAST_FILLED);
    return (uint8_t)(GREY_LIGHTEST_FILLED * (1 - lesser(share, 1)));
}

static void set_greys(const struct habit *habit, struct group *group)
{
    for (size_t i = 0; i < group->count; i++) {
        float level = group->measures[i].level;
        group->second_darkest = greater(group->second_darkest, lesser(level, group->darkest));
        group->darkest = greater(group->darkest, level);
    }
    float threshold = greater(habit->level * LIGHTEST_MARK,
                              lesser(group->darkest, habit->level) * ERASED_BESIDE_MARK);
    for (size_t i = 0; i < group->count; i++) {
        const struct measure *box = &group->measures[i];
        float least =
            greater(LEAST_FILLED, ODD_EMPTY * habit->noise) + (box->has_twin ? 0 : UNKNOWN_LETTER);
        group->marks[i].grey = grey_of(box->level, greater(threshold, least), habit->level);
        group->filled += group->marks[i].grey <= GREY_LIGHTEST_FILLED;
    }
}

static bool is_faint(const struct habit *habit, const struct measure *box)
{
    return box->level < clamp(habit->level - ODD_MARK * habit->level_spread,
                              habit->level * ALWAYS_FAINT, habit->level * NEVER_FAINT);
}

/* Of several marks, one that was perhaps erased or crossed out. */
static bool is_withdrawn(const struct habit *habit, const struct group *group,
                         const struct measure *box)
{
    /* Where one mark is usual, two are mostly a change of mind, and less is needed to doubt them.
     */
    float odd = habit->takes_several ? 2 * ODD_IN_PAIR : ODD_IN_PAIR;
    float uneven = habit->takes_several
                       ? UNEVEN_AMONG_SEVERAL * lesser(group->darkest, habit->level)
                       : UNEVEN_PAIR * group->darkest;
    return (habit->lacks_greys && !habit->takes_several) || box->level < uneven ||
           box->level > habit->level * OVERDRAWN + odd * habit->level_spread ||

           box->spill > habit->spill + odd * habit->spill_spread + LEAST_SPILL ||
           box->arms > habit->arms + odd * habit->arms_spread + LEAST_ARMS * habit->level;
}

/* Half erased, half filled, a tick, a cross, or crossed out. */
static bool doubts_filled(const struct habit *habit, const struct group *group,
                          const struct measure *box)
{
    float odd_bare =
        clamp(habit->bare + ODD_MARK * habit->bare_spread + 0.1F, LEAST_BARE, MOST_BARE);
    bool is_crossed =
        box->arms > habit->arms + ODD_MARK * habit->arms_spread + LONE_ARMS * habit->level &&
        box->arms > ARMS_PER_SPILL * box->spill;
    return is_faint(habit, box) || box->bare > odd_bare || is_crossed ||
           (group->filled > 1 && is_withdrawn(habit, group, box));
}

/* A smudge, a stroke, a ring around it, or white-out. */
static bool doubts_empty(const struct habit *habit, const struct group *group,
                         const struct measure *box)
{
    if (box->fading > greater(LEAST_FADING, ODD_EMPTY * habit->fading_noise)) {
        return true;
    }
    float smudge = greater(LEAST_SMUDGE + 2 * habit->level_noise, ODD_EMPTY * habit->noise);
    float stroke = LEAST_STROKE + 2 * habit->stroke_noise;
    /* Beside a plain mark, a trace is less likely to be the answer. */
    if (group->filled > 0) {
        smudge = greater(smudge, SMUDGE_BESIDE_MARK * habit->level);
        stroke += STROKE_BESIDE_MARK;
    } else {
        smudge = lesser(smudge, greater(group->second_darkest, habit->level_noise / 2) +
                                    clamp(ODD_ALONE * habit->noise, STANDS_OUT, ALWAYS_STANDS_OUT));
        smudge =
            lesser(smudge, greater(SMUDGE_BESIDE_MARK * habit->level, ODD_ALONE * habit->noise));
    }
    if (!box->has_twin) {
        return box->level > smudge + UNKNOWN_LETTER;
    }
    return box->level > smudge || box->stroke > stroke ||
           (group->filled == 0 && box->spill > 2 * (LEAST_SPILL + habit->spill_noise));
}

/* Returns whether its darkest box is neither plainly empty nor a good mark. */
static bool judge_group(const struct habit *habit, struct group *group)
{
    set_greys(habit, group);
    bool is_weak = false;
    for (size_t i = 0; i < group->count; i++) {
        const struct measure *box = &group->measures[i];
        struct mark *mark = &group->marks[i];
        mark->doubt = mark->grey <= GREY_LIGHTEST_FILLED ? doubts_filled(habit, group, box)
                                                         : doubts_empty(habit, group, box);
        mark->doubt |= abs(mark->grey - GREY_LIGHTEST_FILLED) < NEAR_THRESHOLD;
        is_weak |= box->level == group->darkest && mark->doubt && is_faint(habit, box) &&
                   box->level > SMUDGE_BESIDE_MARK * habit->level;
    }
    return is_weak;
}

struct mark *judge_marks(const struct layout *layout, const struct measure *measures,
                         bool lacks_greys, struct arena *arena)
{
    struct habit habit = habit_of(layout, measures, arena);
    habit.lacks_greys = lacks_greys;
    struct mark *marks = ARENA_NEW(arena, struct mark, layout_box_count(layout));
    struct mark **unanswered = ARENA_NEW(arena, struct mark *, layout_box_count(layout));
    size_t unanswered_count = 0;
    size_t weak = 0;
    size_t answered = 0;
    size_t box = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t number = 0; number < block->group_count; number++, box += block->option_count) {
            struct group group = {measures + box, marks + box, block->option_count, 0, 0, 0};
            bool is_weak = judge_group(&habit, &group);
            if (block->role == ROLE_QUESTIONS) {
                weak += is_weak;
                answered += group.filled > 0;
                unanswered[unanswered_count] = group.marks;
                unanswered_count += group.filled == 0;
            }
        }
    }
    bool is_faint_sheet = (lacks_greys || habit.level < FAINT_HABIT) && weak > 2 &&
                          weak * 100 > (answered + weak) * FAINT_SHEET_PERCENT;
    for (size_t i = 0; is_faint_sheet && i < unanswered_count; i++) {
        unanswered[i]->doubt = true;
    }
    return marks;
}
