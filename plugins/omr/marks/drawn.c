#include "marks/drawn.h"

#include "base/statistics.h"

enum {
    LEAST_MARKS = 4,
    LEAST_THIN_MARKS = 7, /* as they are hardly more than specks are */
    USUAL_PERCENT = 65,   /* of the answers */
    ALONE_PERCENT = 30,   /* that have no filled box as well */
    CANCELLED_GREY = 180
};

/* In the units of `struct measure`. */
static const float LEAST_STROKE = 0.01F;
static const float LEAST_RING = 0.05F;
static const float DRAWN_BARE = 0.56F; /* a scribble leaves less */
static const float FILLED_LEVEL = 0.11F;
static const float BLACKED_BARE = 0.17F; /* less than the usual mark leaves */

static const float NOISES_TO_A_STROKE = 1.6F;
static const float NOISES_TO_A_HABIT = 4; /* unless most questions have one */

/* Shares of the usual mark's ink. */
static const float THRESHOLD = 0.42F;
static const float SURELY_EMPTY = 0.3F;
static const float SURELY_MARKED = 0.55F;
static const float BLACKED = 1.3F;
static const float UNEVEN_PAIR = 0.65F; /* the lighter of two, as a share of the darker */

/* A question's boxes, or a digit's. */
struct group {
    const struct measure *boxes;
    struct mark *marks;
    size_t count;
};

/* A ring has its ink in `spill`, and the others in `level` and `stroke`. */
struct usual {
    bool is_ring;
    bool is_common; /* even if it isn't usual */
    struct measure mark;
};

static bool is_drawn(const struct measure *box, const struct habit *habit, bool as_ring)
{
    if (as_ring) {
        return box->spill > LEAST_RING && box->level < FILLED_LEVEL;
    }
    return box->bare > DRAWN_BARE &&
           box->stroke > greater(LEAST_STROKE, NOISES_TO_A_STROKE * habit->stroke_noise);
}

static bool find_usual(const struct group *groups, size_t count, const struct habit *habit,
                       struct usual *usual, struct arena *arena)
{
    float *levels = ARENA_NEW(arena, float, 4 * count);
    float *strokes = levels + count;
    float *spills = strokes + count;
    float *bares = spills + count;
    size_t drawn = 0;
    size_t alone = 0;
    size_t answered = 0;
    for (const struct group *group = groups; group < groups + count; group++) {
        const struct measure *best = NULL;
        bool is_filled = false;
        for (const struct measure *box = group->boxes; box < group->boxes + group->count; box++) {
            bool is_heavier = best == NULL || box->stroke + box->spill > best->stroke + best->spill;
            best = is_heavier && is_drawn(box, habit, usual->is_ring) ? box : best;
            is_filled |= box->level > FILLED_LEVEL && !is_drawn(box, habit, usual->is_ring);
        }
        /* A mark that runs over reaches its neighbour's surroundings. */
        if (best != NULL && !(usual->is_ring && is_filled)) {
            levels[drawn] = best->level;
            strokes[drawn] = best->stroke;
            spills[drawn] = best->spill;
            bares[drawn++] = best->bare;
        }
        alone += best != NULL && !is_filled;
        answered += best != NULL || is_filled;
    }
    usual->mark = (struct measure){.level = median(levels, drawn),
                                   .stroke = median(strokes, drawn),
                                   .spill = median(spills, drawn),
                                   .bare = median(bares, drawn)};
    usual->is_common = alone >= LEAST_MARKS && alone * 100 >= answered * ALONE_PERCENT;
    bool stands_out = usual->is_ring || 2 * drawn > count ||
                      usual->mark.stroke > NOISES_TO_A_HABIT * habit->stroke_noise;
    return drawn >= (usual->mark.bare < 1 ? LEAST_MARKS : LEAST_THIN_MARKS) &&
           drawn * 100 >= answered * USUAL_PERCENT && alone * 100 >= answered * ALONE_PERCENT &&
           stands_out;
}

static float ink_of(const struct usual *usual, const struct measure *box)
{
    if (usual->is_ring) {
        return box->spill / usual->mark.spill;
    }
    return (greater(box->level, 0) / greater(usual->mark.level, LEAST_STROKE) +
            box->stroke / usual->mark.stroke) /
           2;
}

static bool is_blacked(const struct usual *usual, const struct measure *box)
{
    return usual->is_ring
               ? box->level > FILLED_LEVEL
               : box->bare < usual->mark.bare - BLACKED_BARE && ink_of(usual, box) > BLACKED;
}

static void judge_group(const struct usual *usual, const struct group *group)
{
    float heaviest = 0; /* of those that are drawn */
    for (const struct measure *box = group->boxes; box < group->boxes + group->count; box++) {
        heaviest = is_blacked(usual, box) ? heaviest : greater(heaviest, ink_of(usual, box));
    }
    for (size_t i = 0; i < group->count; i++) {
        const struct measure *box = &group->boxes[i];
        float ink = ink_of(usual, box);
        float grey = ink < THRESHOLD ? IMAGE_WHITE - ink / THRESHOLD * GREY_LIGHTEST_FILLED
                                     : GREY_LIGHTEST_FILLED * greater(1 - ink, 0) / (1 - THRESHOLD);
        /* With no other mark, what spills in or over may be the answer. */
        float trace = usual->is_ring ? box->stroke / LEAST_RING : box->spill / LEAST_RING;
        bool is_odd = ink > SURELY_EMPTY ? ink < greater(SURELY_MARKED, UNEVEN_PAIR * heaviest)
                                         : heaviest < THRESHOLD && trace > 1;
        group->marks[i] = (struct mark){(uint8_t)grey, is_odd, false};
        if (is_blacked(usual, box)) {
            group->marks[i] = (struct mark){heaviest >= THRESHOLD ? CANCELLED_GREY : 0, true,
                                            heaviest >= THRESHOLD};
        }
    }
}

void drawn_judge(const struct layout *layout, enum block_role role, const struct measure *measures,
                 const struct habit *habit, struct mark *marks, struct arena *arena)
{
    struct group *groups = arena_raw(arena, layout_box_count(layout), sizeof *groups);
    size_t count = 0;
    size_t box = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        for (size_t i = 0; i < block->group_count; i++, box += block->option_count) {
            groups[count] = (struct group){measures + box, marks + box, block->option_count};
            count += block->role == role;
        }
    }
    struct usual cross = {.is_ring = false};
    struct usual ring = {.is_ring = true};
    const struct usual *usual = find_usual(groups, count, habit, &cross, arena)  ? &cross
                                : find_usual(groups, count, habit, &ring, arena) ? &ring
                                                                                 : NULL;
    for (const struct group *group = groups; group < groups + count; group++) {
        if (usual != NULL) {
            judge_group(usual, group);
        }
        /* A student who marks in both ways may mean the cross, and not the box that is filled. */
        for (size_t i = 0; usual == NULL && cross.is_common && i < group->count; i++) {
            group->marks[i].doubt |= is_drawn(&group->boxes[i], habit, false);
        }
    }
}
