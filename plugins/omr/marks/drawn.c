#include "marks/drawn.h"

#include "base/statistics.h"

enum {
    LEAST_MARKS = 4,
    LEAST_THIN_MARKS = 7, /* as they are hardly more than specks are */
    USUAL_PERCENT = 65,   /* of the answers */
    ALONE_PERCENT = 30,   /* that have no filled box as well */
    SEVERAL_PERCENT = 25, /* that have several marks, where the exam asks for that */
    CANCELLED_GREY = 180
};

/* In the units of `struct measure`. */
static const float LEAST_STROKE = 0.008F;
static const float LEAST_RING = 0.45F;
static const float PLAIN_RING = 0.6F;  /* a cross has less */
static const float DRAWN_BARE = 0.56F; /* a scribble leaves less */
static const float FILLED_LEVEL = 0.11F;
static const float BLACKED_BARE = 0.17F;  /* less than the usual mark leaves */
static const float LARGEST_SPILL = 0.05F; /* that isn't an answer which has missed its box */

static const float NOISES_TO_A_STROKE = 1.6F;
static const float NOISES_TO_A_HABIT = 4; /* unless most questions have one */

/* Shares of the usual mark's ink. */
static const float THRESHOLD = 0.42F;
static const float RING_THRESHOLD = 0.6F; /* since a neighbour's ring gives a box some */
static const float FAINTEST_ANSWER = 0.07F;
static const float BLACKED = 1.3F;
static const float UNEVEN_PAIR = 0.7F; /* the lighter of two, as a share of the darker */
static const float NEAR = 0.13F;       /* to the threshold */

/* A question's boxes, or a digit's. */
struct group {
    const struct measure *boxes;
    struct mark *marks;
    size_t count;
};

struct groups {
    struct group *items;
    size_t count;
};

struct usual {
    bool is_ring;
    bool is_usual;
    bool is_common; /* even if it isn't usual */
    struct measure mark;
};

static bool is_drawn(const struct measure *box, const struct habit *habit, bool as_ring)
{
    return box->bare > DRAWN_BARE &&
           (as_ring
                ? box->ring > LEAST_RING
                : box->stroke > greater(LEAST_STROKE, NOISES_TO_A_STROKE * habit->stroke_noise));
}

/* The heaviest that is drawn, or NULL. Sets whether another box is filled. */
static const struct measure *find_drawn(const struct group *group, const struct habit *habit,
                                        bool as_ring, bool *is_filled)
{
    const struct measure *best = NULL;
    *is_filled = false;
    for (const struct measure *box = group->boxes; box < group->boxes + group->count; box++) {
        if (!is_drawn(box, habit, as_ring)) {
            *is_filled |= box->level > FILLED_LEVEL;
        } else if (best == NULL ||
                   (as_ring ? box->ring > best->ring : box->stroke > best->stroke)) {
            best = box;
        }
    }
    return as_ring && *is_filled ? NULL : best;
}

static struct usual find_usual(struct groups groups, const struct habit *habit, bool as_ring,
                               struct arena *arena)
{
    float *levels = ARENA_NEW(arena, float, 4 * groups.count);
    float *strokes = levels + groups.count;
    float *rings = strokes + groups.count;
    float *bares = rings + groups.count;
    size_t drawn = 0;
    size_t alone = 0;
    size_t answered = 0;
    for (size_t i = 0; i < groups.count; i++) {
        bool is_filled = false;
        const struct measure *best = find_drawn(&groups.items[i], habit, as_ring, &is_filled);
        if (best != NULL) {
            levels[drawn] = best->level;
            strokes[drawn] = best->stroke;
            rings[drawn] = best->ring;
            bares[drawn++] = best->bare;
        }
        alone += best != NULL && !is_filled;
        answered += best != NULL || is_filled;
    }
    struct measure mark = {.level = median(levels, drawn),
                           .stroke = median(strokes, drawn),
                           .ring = median(rings, drawn),
                           .bare = median(bares, drawn)};
    bool stands_out =
        2 * drawn > groups.count ||
        (as_ring ? mark.ring > PLAIN_RING : mark.stroke > NOISES_TO_A_HABIT * habit->stroke_noise);
    bool is_common = stands_out && drawn >= LEAST_MARKS && alone >= LEAST_MARKS - 1 &&
                     alone * 100 >= answered * ALONE_PERCENT;
    bool is_plain = as_ring ? mark.ring > PLAIN_RING : mark.bare < 1 || drawn >= LEAST_THIN_MARKS;
    return (struct usual){as_ring, is_common && is_plain && drawn * 100 >= answered * USUAL_PERCENT,
                          is_common, mark};
}

/* A ring touches its box here and there, and a cross has ink in several directions. */
static struct usual choose_usual(struct groups groups, const struct habit *habit,
                                 struct arena *arena)
{
    struct usual cross = find_usual(groups, habit, false, arena);
    struct usual ring = find_usual(groups, habit, true, arena);
    if (cross.is_usual && ring.is_usual) {
        return cross.mark.bare < 1 ? cross : ring;
    }
    return ring.is_usual || (!cross.is_usual && ring.is_common) ? ring : cross;
}

static float ink_of(const struct usual *usual, const struct measure *box)
{
    if (usual->is_ring) {
        return box->ring / usual->mark.ring;
    }
    return (greater(box->level, 0) / greater(usual->mark.level, LEAST_STROKE) +
            box->stroke / usual->mark.stroke) /
           2;
}

static bool is_blacked(const struct usual *usual, const struct measure *box)
{
    return usual->is_ring
               ? box->level > FILLED_LEVEL && box->bare <= DRAWN_BARE
               : box->bare < usual->mark.bare - BLACKED_BARE && ink_of(usual, box) > BLACKED;
}

static void judge_group(const struct usual *usual, const struct group *group)
{
    float threshold = usual->is_ring ? RING_THRESHOLD : THRESHOLD;
    float heaviest = 0; /* of those that are drawn */
    for (const struct measure *box = group->boxes; box < group->boxes + group->count; box++) {
        heaviest = is_blacked(usual, box) ? heaviest : greater(heaviest, ink_of(usual, box));
    }
    for (size_t i = 0; i < group->count; i++) {
        const struct measure *box = &group->boxes[i];
        float ink = ink_of(usual, box);
        float grey = ink < threshold ? IMAGE_WHITE - ink / threshold * GREY_LIGHTEST_FILLED
                                     : GREY_LIGHTEST_FILLED * greater(1 - ink, 0) / (1 - threshold);
        /* With no other mark, any trace may be the answer, and a ring may hide in the outline. */
        bool is_trace =
            heaviest < threshold && (usual->is_ring || ink > FAINTEST_ANSWER ||
                                     box->spill > LARGEST_SPILL || box->ring > LEAST_RING);
        bool is_odd =
            ink > threshold - NEAR && ink < greater(threshold + NEAR, UNEVEN_PAIR * heaviest);
        /* Its neighbours' rings may surround a box. */
        is_odd |= usual->is_ring && ink >= threshold && ink < heaviest;
        group->marks[i] = (struct mark){(uint8_t)grey, is_trace || is_odd, false};
        if (is_blacked(usual, box)) {
            group->marks[i] = (struct mark){heaviest >= threshold ? CANCELLED_GREY : 0, true,
                                            heaviest >= threshold};
        }
    }
}

static size_t count_filled(const struct group *group)
{
    size_t count = 0;
    for (size_t i = 0; i < group->count; i++) {
        count += mark_is_filled(group->marks[i]);
    }
    return count;
}

/* Where one mark is usual, one of two may be a cancellation that isn't very black. */
static void doubt_pairs(struct groups groups)
{
    size_t answered = 0;
    size_t several = 0;
    for (size_t i = 0; i < groups.count; i++) {
        answered += count_filled(&groups.items[i]) > 0;
        several += count_filled(&groups.items[i]) > 1;
    }
    for (size_t i = 0; several * 100 < answered * SEVERAL_PERCENT && i < groups.count; i++) {
        const struct group *group = &groups.items[i];
        for (size_t box = 0; count_filled(group) > 1 && box < group->count; box++) {
            group->marks[box].doubt |= mark_is_filled(group->marks[box]);
        }
    }
}

static void judge_groups(const struct usual *usual, struct groups groups, const struct habit *habit)
{
    for (const struct group *group = groups.items; group < groups.items + groups.count; group++) {
        bool is_answered = count_filled(group) > 0;
        /* A student who marks in both ways may mean what is drawn, or what can hardly be seen. */
        for (size_t i = 0; usual->is_common && i < group->count; i++) {
            group->marks[i].doubt |=
                !is_answered || is_drawn(&group->boxes[i], habit, usual->is_ring);
        }
        if (usual->is_usual) {
            judge_group(usual, group);
        }
    }
    if (usual->is_usual) {
        doubt_pairs(groups);
    }
}

static struct groups list_groups(const struct layout *layout, enum block_role role,
                                 const struct measure *measures, struct mark *marks,
                                 struct arena *arena)
{
    struct groups groups = {arena_raw(arena, layout_box_count(layout), sizeof(struct group)), 0};
    size_t box = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        for (size_t i = 0; i < block->group_count; i++, box += block->option_count) {
            groups.items[groups.count] =
                (struct group){measures + box, marks + box, block->option_count};
            groups.count += block->role == role;
        }
    }
    return groups;
}

void drawn_judge(const struct layout *layout, const struct measure *measures,
                 const struct habit *habit, struct mark *marks, struct arena *arena)
{
    struct groups questions = list_groups(layout, ROLE_QUESTIONS, measures, marks, arena);
    struct usual usual = choose_usual(questions, habit, arena);
    judge_groups(&usual, questions, habit);
    struct groups fields = list_groups(layout, ROLE_FIELD, measures, marks, arena);
    struct usual own = choose_usual(fields, habit, arena);
    for (size_t i = 0; !own.is_usual && usual.is_usual && i < fields.count; i++) {
        bool is_filled = false;
        find_drawn(&fields.items[i], habit, usual.is_ring, &is_filled);
        if (!is_filled) {
            judge_group(&usual, &fields.items[i]);
        }
    }
    judge_groups(&own, fields, habit);
}
