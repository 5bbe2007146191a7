#include "locate/snap.h"

#include "locate/refine.h"
#include "locate/sizing.h"

#include <string.h>

enum {
    SHIFTS = 7,               /* tried each way, for the whole page */
    SHIFT_SAMPLES = 120,      /* boxes, roughly, that each shift is judged by */
    GLANCE_SAMPLES = 36,      /* the same, for every other shift */
    WARP_NODES = 6,           /* each way; a cubic needs four */
    SINGLE_PERCENT = 80,      /* of the questions that show a blob, that show just one */
    LEAST_SINGLES = 8,        /* fewer line up by chance */
    UNSURE_PAGE_PERCENT = 25, /* of the boxes: with more, the rest fit by chance */
    DECISIVE_BOXES = 2        /* that one fit must have more than the fit a row off */
};

/* In steps from box to box. */
static const float SHIFT = 0.15F;        /* so that those tried reach nearly half a step */
static const float PLAIN_DRIFT = 0.2F;   /* below this, the next row is no rival */
static const float LIKELY_DRIFT = 0.36F; /* and below this, it needs evidence */

static const float TOUCHING = 1.6F; /* between the corners of two blocks that are neighbours */
static const float TORN = 0.62F;    /* over half: their moves differ by about a row */

/* The layout, moved in one way. */
struct trial {
    struct block *blocks;
    struct nudged *fates;     /* per block */
    const struct blob **seen; /* per box */
    size_t near;
    size_t found;
    struct point moved; /* on the whole */
    bool is_ambiguous;
};

/* The steps across and down of the block that has the most boxes. */
static struct point usual_pitch(const struct layout *layout)
{
    const struct block *usual = layout->blocks;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        bool is_better = (block->role == ROLE_QUESTIONS) != (usual->role == ROLE_QUESTIONS)
                             ? block->role == ROLE_QUESTIONS
                             : block_box_count(block) > block_box_count(usual);
        usual = is_better ? block : usual;
    }
    return (struct point){fabsf(usual->option_step.x) + fabsf(usual->group_step.x),
                          fabsf(usual->option_step.y) + fabsf(usual->group_step.y)};
}

static float count_hits(const struct nudger *nudger, const struct layout *layout, size_t stride)
{
    float hits = 0;
    size_t box = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         box -= block_box_count(block++)) {
        for (; box < block_box_count(block); box += stride) {
            hits += nudge_hits(nudger, block, box) ? 1 : 0;
        }
    }
    return hits;
}

/* A page that was cropped a little differently moves all its boxes alike. Sets their share. */
static struct point best_shift(struct nudger nudger, const struct layout *layout, size_t samples,
                               float *share)
{
    size_t count = layout_box_count(layout);
    size_t stride = (count / samples) | 1;
    struct point pitch = usual_pitch(layout);
    struct point best = {0, 0};
    float most = 0;
    for (int i = 0; i < SHIFTS * SHIFTS; i++) {
        int row = i / SHIFTS - SHIFTS / 2;
        int column = i % SHIFTS - SHIFTS / 2;
        if (samples < SHIFT_SAMPLES && (row % 2 != 0 || column % 2 != 0)) {
            continue;
        }
        struct point steps = {SHIFT * (float)column, SHIFT * (float)row};
        nudger.shift = (struct point){steps.x * pitch.x, steps.y * pitch.y};
        float hits = count_hits(&nudger, layout, stride) * (1 - point_dot(steps, steps) / 2);
        best = hits > most ? nudger.shift : best;
        most = greater(hits, most);
    }
    *share = most * (float)stride / (float)count;
    return best;
}

static struct trial try_shift(const struct nudger *nudger, const struct layout *layout,
                              struct arena *arena)
{
    struct trial trial = {.blocks = ARENA_NEW(arena, struct block, layout->block_count),
                          .fates = ARENA_NEW(arena, struct nudged, layout->block_count),
                          .seen = ARENA_NEW(arena, const struct blob *, layout_box_count(layout))};
    for (size_t i = 0, first = 0; i < layout->block_count;
         first += block_box_count(&layout->blocks[i++])) {
        trial.blocks[i] = layout->blocks[i];
        trial.fates[i] = nudge_block(nudger, &trial.blocks[i], trial.seen + first);
        trial.near += trial.fates[i].near;
        trial.found += trial.fates[i].found;
        struct point moved =
            point_subtract(block_middle(&trial.blocks[i]), block_middle(&layout->blocks[i]));
        trial.moved = point_step(trial.moved, moved, (float)trial.fates[i].found);
    }
    trial.moved =
        trial.found > 0 ? point_scale(trial.moved, 1 / (float)trial.found) : nudger->shift;
    return trial;
}

/* A layout that lies between two rows fits either. Only the ends of its blocks can tell. */
static struct trial try_next_line(struct nudger nudger, const struct layout *layout,
                                  struct trial trial, struct point step, struct point expected,
                                  struct arena *arena)
{
    float drift = point_dot(point_subtract(trial.moved, expected), step) / point_dot(step, step);
    if (fabsf(drift) < PLAIN_DRIFT) {
        return trial;
    }
    nudger.shift = point_step(trial.moved, step, drift > 0 ? -1 : 1);
    struct trial rival = try_shift(&nudger, layout, arena);
    rival.is_ambiguous = trial.is_ambiguous;
    if (trial.found >= rival.found + DECISIVE_BOXES) {
        return trial;
    }
    if (rival.found >= trial.found + DECISIVE_BOXES) {
        /* So far from where it was measured, it must be plain. */
        rival.is_ambiguous |=
            fabsf(drift) < LIKELY_DRIFT && rival.found < trial.found + 2 * (size_t)DECISIVE_BOXES;
        return rival;
    }
    trial.is_ambiguous |= fabsf(drift) > LIKELY_DRIFT && fabsf(drift) < 1 - LIKELY_DRIFT;
    rival.is_ambiguous = trial.is_ambiguous;
    return fabsf(drift) <= 0.5F ? trial : rival;
}

/* The same goes for one block among the others, whose boxes it can't have. */
static void settle_block(struct nudger nudger, const struct layout *layout, size_t index,
                         size_t first, struct trial *trial, struct arena *arena)
{
    struct layout alone = {.blocks = &layout->blocks[index], .block_count = 1};
    nudger.shift = trial->moved;
    struct trial own = try_shift(&nudger, &alone, arena);
    own = try_next_line(nudger, &alone, own, alone.blocks->group_step, trial->moved, arena);
    own = try_next_line(nudger, &alone, own, alone.blocks->option_step, trial->moved, arena);
    trial->found += own.found - trial->fates[index].found;
    trial->blocks[index] = own.blocks[0];
    trial->fates[index] = own.fates[0];
    trial->fates[index].is_ambiguous |= own.is_ambiguous;
    memcpy(trial->seen + first, own.seen, block_box_count(alone.blocks) * sizeof(struct blob *));
}

static void settle_strays(struct nudger nudger, const struct layout *layout, struct trial *trial,
                          struct arena *arena)
{
    const struct blobs *blobs = &nudger.survey->blobs;
    bool *is_taken = ARENA_NEW(arena, bool, blobs->count);
    bool *is_settled = ARENA_NEW(arena, bool, layout->block_count);
    nudger.is_taken = is_taken;
    /* The least displaced go first. */
    for (size_t round = 0; round < layout->block_count; round++) {
        size_t best = SIZE_MAX;
        size_t best_first = 0;
        for (size_t i = 0, first = 0; i < layout->block_count;
             first += block_box_count(&layout->blocks[i++])) {
            if (!is_settled[i] &&
                (best == SIZE_MAX || trial->fates[i].drift < trial->fates[best].drift)) {
                best = i;
                best_first = first;
            }
        }
        is_settled[best] = true;
        if (trial->fates[best].drift >= PLAIN_DRIFT) {
            settle_block(nudger, layout, best, best_first, trial, arena);
        }
        for (size_t box = best_first; box < best_first + block_box_count(&layout->blocks[best]);
             box++) {
            if (trial->seen[box] != NULL) {
                is_taken[trial->seen[box] - blobs->items] = true;
            }
        }
    }
}

/* How far the nearest corner of a block has moved, if one is within `reach` of `place`. */
static bool moved_near(const struct block *before, const struct block *after, struct point place,
                       float reach, struct point *moved)
{
    for (int corner = 0; corner < 4; corner++) {
        float group = corner < 2 ? 0 : (float)before->group_count - 1;
        float option = corner % 2 == 0 ? 0 : (float)before->option_count - 1;
        if (point_distance(block_at(before, group, option), place) <= reach) {
            reach = point_distance(block_at(before, group, option), place);
            *moved =
                point_subtract(block_at(after, group, option), block_at(before, group, option));
        }
    }
    return !isnan(moved->x);
}

/* Paper bends smoothly. If blocks that touch have moved apart, one of them has slipped a row. */
static bool is_torn(const struct layout *layout, const struct trial *trial, struct point pitch)
{
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        struct point own = point_subtract(trial->blocks[i].origin, block->origin);
        for (size_t j = 0; trial->fates[i].found > 0 && j < layout->block_count; j++) {
            struct point other = {NAN, NAN};
            if (j != i && trial->fates[j].found > 0 &&
                moved_near(&layout->blocks[j], &trial->blocks[j], block->origin,
                           TOUCHING * greater(pitch.x, pitch.y), &other) &&
                (fabsf(own.x - other.x) > TORN * pitch.x ||
                 fabsf(own.y - other.y) > TORN * pitch.y)) {
                return true;
            }
        }
    }
    return false;
}

/* Scanners drop some colours of print, and then most questions show one blob: their mark. */
static bool shows_only_marks(const struct layout *layout, const struct trial *trial)
{
    size_t groups = 0;
    size_t single = 0;
    const struct blob *const *seen = trial->seen;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        for (size_t group = 0; group < block->group_count; group++) {
            size_t found = 0;
            for (size_t option = 0; option < block->option_count; option++) {
                found += *seen++ != NULL;
            }
            groups += block->role == ROLE_QUESTIONS && found > 0;
            single += block->role == ROLE_QUESTIONS && found == 1;
        }
    }
    return single >= LEAST_SINGLES && single * 100 >= groups * SINGLE_PERCENT;
}

/* A block is unsure if it could be a row off, fits badly, or claims another block's boxes. */
static const bool *list_unsure(const struct survey *survey, const struct layout *layout,
                               const struct trial *trial, struct arena *arena)
{
    size_t total = layout_box_count(layout);
    int *claims = ARENA_NEW(arena, int, survey->blobs.count);
    for (size_t box = 0; box < total; box++) {
        if (trial->seen[box] != NULL) {
            claims[trial->seen[box] - survey->blobs.items]++;
        }
    }
    bool *is_unsure = ARENA_NEW(arena, bool, total);
    size_t unsure_count = 0;
    bool shows_outlines = !shows_only_marks(layout, trial);
    for (size_t i = 0, first = 0, end = 0; i < layout->block_count; i++, first = end) {
        end += block_box_count(&layout->blocks[i]);
        size_t shared = 0;
        for (size_t box = first; box < end; box++) {
            shared +=
                trial->seen[box] != NULL && claims[trial->seen[box] - survey->blobs.items] > 1;
        }
        const struct nudged *fate = &trial->fates[i];
        bool is_missing = shows_outlines && 2 * fate->found < end - first;
        bool is_block_unsure =
            shared > 1 || fate->is_ambiguous || is_missing || 3 * fate->found < 2 * fate->near;
        memset(is_unsure + first, is_block_unsure, end - first);
        unsure_count +=
            is_block_unsure && layout->blocks[i].role == ROLE_QUESTIONS ? end - first : 0;
    }
    if (trial->is_ambiguous || unsure_count * 100 > total * UNSURE_PAGE_PERCENT) {
        memset(is_unsure, true, total);
    }
    return is_unsure;
}

static struct warp warp_of(const struct perspective *view, struct point page)
{
    struct warp_fit fit;
    warp_fit_start_page(&fit, page);
    for (int i = 0; i < WARP_NODES * WARP_NODES; i++) {
        int row = i / WARP_NODES;
        struct point node = {page.x * (float)(i % WARP_NODES) / (WARP_NODES - 1),
                             page.y * (float)row / (WARP_NODES - 1)};
        warp_fit_add(&fit, node, perspective_apply(view, node));
    }
    struct warp warp = {0};
    warp_fit_solve(&fit, &warp);
    return warp;
}

static struct layout *prepared(const struct layout *layout, struct arena *arena)
{
    struct layout *copy = ARENA_NEW(arena, struct layout, 1);
    struct block *blocks = ARENA_NEW(arena, struct block, layout->block_count);
    *copy = *layout;
    copy->blocks = blocks;
    for (size_t i = 0; i < layout->block_count; i++) {
        blocks[i] = nudge_prepare(&layout->blocks[i]);
    }
    return copy;
}

float snap_glance(const struct survey *survey, const struct layout *layout, const struct quad *page,
                  struct arena *arena)
{
    float share = 0;
    best_shift((struct nudger){.survey = survey, .view = perspective_onto(page, layout->page)},
               prepared(layout, arena), GLANCE_SAMPLES, &share);
    return share;
}

struct snapped snap_layout(const struct survey *survey, const struct layout *layout,
                           const struct quad *page, struct arena *arena)
{
    struct layout *moved = prepared(layout, arena);
    struct nudger nudger = {.survey = survey, .view = perspective_onto(page, layout->page)};
    nudger.shift = best_shift(nudger, moved, SHIFT_SAMPLES, &(float){0});
    struct trial trial = try_shift(&nudger, moved, arena);
    sizing_measure(&nudger, trial.seen, (struct block *)moved->blocks, layout->block_count, arena);

    nudger.knows_sizes = true;
    nudger.shift = trial.moved;
    struct point pitch = usual_pitch(moved);
    trial = try_shift(&nudger, moved, arena);
    trial = try_next_line(nudger, moved, trial, (struct point){0, pitch.y}, (struct point){0, 0},
                          arena);
    trial = try_next_line(nudger, moved, trial, (struct point){pitch.x, 0}, (struct point){0, 0},
                          arena);
    settle_strays(nudger, moved, &trial, arena);
    trial.is_ambiguous |= is_torn(moved, &trial, pitch);
    moved->blocks = trial.blocks;

    struct warp warp = warp_of(&nudger.view, layout->page);
    struct snapped snapped = {
        .share = (float)trial.found / (float)layout_box_count(layout),
        .purity = (float)trial.found / (float)(trial.near + 1),
        .shows_only_marks = shows_only_marks(moved, &trial),
        .drift = hypotf(trial.moved.x / pitch.x, trial.moved.y / pitch.y),
        .placement = refine_placement(moved, &warp, trial.seen, arena),
    };
    snapped.placement.is_unsure = list_unsure(survey, moved, &trial, arena);
    return snapped;
}
