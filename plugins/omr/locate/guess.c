#include "locate/guess.h"

#include "layout/labels.h"
#include "locate/explore.h"
#include "locate/margin.h"
#include "locate/numbered.h"
#include "locate/numbering.h"
#include "locate/refine.h"
#include "locate/regularity.h"
#include "locate/roles.h"
#include "locate/upright.h"

enum {
    TELLING_QUESTIONS = 18,    /* whose numbers show which way up a page is */
    LEAST_QUESTIONS = 3,       /* rows that make a column in a very short test */
    SHORTEST_COLUMN = 4,       /* and in any other */
    IN_COLUMNS_PERCENT = 60,   /* of the questions, that must lie in such columns */
    UNSEEN_PERCENT = 15,       /* of the boxes, above which the grids are imagined */
    PLAIN_MEMBER_PERCENT = 55, /* of the boxes, in patches, for one view to be enough */
    LEAST_PLAIN_BOXES = 60,    /* fewer may be the dark part of a pale form */
    LARGEST_SCRAP = 8          /* boxes in a grid that may be letters in line */
};

/* In which a page may have to be read. */
enum way {
    WAY_USUAL,
    WAY_RUNNING_DOWN,
    WAY_MIRRORED,
    WAY_COUNT
};

static const float NUMBERED_SHARE = 0.45F; /* the mean of a block's upright_number_beside */
/* Sideways, tall columns become rows of too many options, and drop out of the questions. */
static const float COVERAGE_WORTH = 1;
static const float LEAST_COVERAGE = 0.45F; /* of the page's boxes, that a regular guess explains */
static const float LEAST_QUESTION_SHARE = 0.2F; /* with fewer, only a number's boxes were clear */

static bool is_numbered(const struct image *image, const struct grid *grid,
                        const struct block *block, const struct stance *stance)
{
    float sum = 0;
    for (size_t group = 0; group < block->group_count; group++) {
        struct frame box =
            stance_frame(stance, block, stance_cell(grid, stance->turns, group, 0)->centre);
        sum += upright_number_beside(image, &box, point_scale(stance->right, -block->option_step.x),
                                     point_scale(stance->down, block->group_step.y));
    }
    return sum > NUMBERED_SHARE * (float)block->group_count;
}

/* Adds a grid's boxes to `fit` and `seen`, and to the counts. Returns how many are members. */
static size_t tally(struct guess *guess, const struct grid *grid, const struct block *block,
                    int turns, struct warp_fit *fit, const struct blob **seen,
                    struct point *centres)
{
    size_t members = 0;
    for (size_t box = 0; box < block_box_count(block); box++) {
        size_t group = box / block->option_count;
        size_t option = box % block->option_count;
        bool is_turned = block_runs_down(block);
        const struct sighting *cell =
            stance_cell(grid, turns, is_turned ? option : group, is_turned ? group : option);
        warp_fit_add(fit, block_at(block, (float)group, (float)option), cell->centre);
        seen[box] = cell->blob;
        centres[box] = cell->centre;
        if (block->role == ROLE_QUESTIONS) {
            guess->boxes_seen += cell->is_box;
            guess->boxes_unseen += !cell->is_box;
            members += blob_is_member(cell->blob);
        }
    }
    return members;
}

static struct guess place(const struct image *image, const struct layout *layout,
                          const struct grid *const *grids, const struct stance *stance,
                          bool is_numbered, struct arena *arena)
{
    struct guess guess = {.fit.evidence.verdict = VERDICT_FITS};
    struct warp_fit fit;
    warp_fit_start_page(&fit, layout->page);
    const struct blob **seen = ARENA_NEW(arena, const struct blob *, layout_box_count(layout));
    struct point *centres = ARENA_NEW(arena, struct point, layout_box_count(layout));
    size_t first = 0;
    size_t members = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        members +=
            tally(&guess, grids[i], block, stance->turns, &fit, seen + first, centres + first);
        first += block_box_count(block);
        enum margin margin =
            block->role == ROLE_QUESTIONS ? margin_of(image, grids[i]) : MARGIN_CLEAR;
        guess.is_at_edge |= margin != MARGIN_CLEAR;
        guess.fit.evidence.verdict =
            margin == MARGIN_CUT ? VERDICT_CUT_OFF : guess.fit.evidence.verdict;
    }
    size_t total = guess.boxes_seen + guess.boxes_unseen;
    struct warp warp;
    if (guess.boxes_unseen * 100 > total * UNSEEN_PERCENT * (is_numbered ? 2 : 1) ||
        !warp_fit_solve(&fit, &warp)) {
        return (struct guess){0};
    }
    guess.is_plain_to_see =
        is_numbered && total >= LEAST_PLAIN_BOXES && members * 100 >= total * PLAIN_MEMBER_PERCENT;
    guess.fit.placement = refine_placement(layout, &warp, seen, arena);
    struct frame *boxes = guess.fit.placement.boxes;
    for (size_t i = 0; is_numbered && i < layout->block_count; i++) {
        guess.is_warped |= refine_for_taper(&layout->blocks[i], centres, boxes);
        centres += block_box_count(&layout->blocks[i]);
        boxes += block_box_count(&layout->blocks[i]);
    }
    return guess;
}

/* The letters of a text line up here and there too, but only for a row or two. */
static bool are_mostly_in_columns(const struct block *blocks, size_t count, size_t questions)
{
    size_t in_columns = 0;
    for (const struct block *block = blocks; block < blocks + count; block++) {
        bool is_column =
            block->group_count >=
            (questions <= SHORTEST_COLUMN + LEAST_QUESTIONS ? LEAST_QUESTIONS : SHORTEST_COLUMN);
        in_columns += block->role == ROLE_QUESTIONS && is_column ? block->group_count : 0;
    }
    return questions > 0 && in_columns * 100 >= questions * IN_COLUMNS_PERCENT;
}

static struct guess guess_in_stance(const struct image *image, const struct grids *grids,
                                    const struct stance *stance, struct arena *arena)
{
    struct block *found = ARENA_NEW(arena, struct block, grids->count);
    const struct grid **sources = ARENA_NEW(arena, const struct grid *, grids->count);
    bool *numbered = ARENA_NEW(arena, bool, grids->count);
    size_t count = 0;
    for (size_t i = 0; i < grids->count; i++) {
        sources[count] = &grids->items[i];
        found[count] = stance_block(sources[count], stance);
        numbered[count] = is_numbered(image, sources[count], &found[count], stance);
        count += found[count].option_count > 1 && found[count].option_count <= LETTER_COUNT;
    }
    if (!are_mostly_in_columns(found, count, roles_assign(found, numbered, count))) {
        return (struct guess){0};
    }
    size_t *order = ARENA_NEW(arena, size_t, count);
    numbering_order(found, count, order);
    struct block *blocks = ARENA_NEW(arena, struct block, count);
    const struct grid **ordered = ARENA_NEW(arena, const struct grid *, count);
    for (size_t i = 0; i < count; i++) {
        blocks[i] = found[order[i]];
        ordered[i] = sources[order[i]];
    }
    numbering_name(blocks, count, arena);
    struct layout *layout = ARENA_NEW(arena, struct layout, 1);
    *layout = (struct layout){
        .name = GUESSED_LAYOUT, .page = stance->page, .blocks = blocks, .block_count = count};
    struct guess guess = place(image, layout, ordered, stance, false, arena);
    guess.is_regular =
        guess.boxes_seen > 0 && regularity_holds(image, layout, grids, ordered, stance);
    return guess;
}

/* How many boxes have a use in this stance: as questions, or as a number's or name's characters. */
static float boxes_explained(const struct layout *layout)
{
    float count = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        bool is_field = block->group_count == DIGIT_COUNT ||
                        (block->group_count >= LETTER_COUNT && block->option_count > 2);
        count += block->role == ROLE_QUESTIONS || is_field ? (float)block_box_count(block) : 0;
    }
    return count;
}

/* Then a cut would show, as a gap in the numbers or as a column with fewer options. */
static bool has_columns_abreast(const struct layout *layout)
{
    const struct block *first = layout->blocks;
    bool has = false;
    for (const struct block *block = first; block < first + layout->block_count; block++) {
        has |= block->role == ROLE_QUESTIONS && block->origin.x > block_last(first).x;
    }
    return has;
}

static struct guess guess_in_print(const struct reading_desk *desk)
{
    struct numbered page = numbered_find(desk);
    if (page.ids.count == 0) {
        return (struct guess){0};
    }
    struct block *blocks = ARENA_NEW(desk->arena, struct block, page.columns.count);
    const struct grid **grids = ARENA_NEW(desk->arena, const struct grid *, page.columns.count);
    for (size_t i = 0; i < page.columns.count; i++) {
        blocks[i] = page.columns.items[i].block;
        grids[i] = page.columns.items[i].grid;
    }
    struct stance stance = stance_of(desk->image, desk->grids->items,
                                     desk->stance->turns - (desk->runs_down ? TURNS : 0));
    struct layout *layout = ARENA_NEW(desk->arena, struct layout, 1);
    *layout = (struct layout){.name = GUESSED_LAYOUT,
                              .page = stance.page,
                              .blocks = blocks,
                              .block_count = page.columns.count};
    struct guess guess = place(desk->image, layout, grids, &stance, true, desk->arena);
    guess.is_numbered = guess.boxes_seen > 0;
    guess.is_borne_out = guess.is_numbered && page.is_borne_out &&
                         (!guess.is_at_edge || has_columns_abreast(layout));
    guess.is_regular = guess.is_borne_out || (guess.is_numbered && page.ids.are_whole &&
                                              page.ids.count == page.suspected);
    guess.is_mirrored = stance.turns >= TURNS;
    guess.has_repeats = page.ids.has_repeats;
    guess.question_count = page.ids.count;
    guess.suspected = page.ids.are_whole ? page.suspected : 0;
    guess.is_plain_to_see &= guess.is_borne_out && page.ids.lowest == 1;
    return guess;
}

static struct guess guess_by_shape(const struct survey *survey, struct grids grids,
                                   struct point down, struct arena *arena)
{
    int box_count = 0;
    int scraps = 0;
    for (const struct grid *grid = grids.items; grid < grids.items + grids.count; grid++) {
        int cells = grid->columns * grid->rows;
        box_count += cells;
        scraps += cells <= LARGEST_SCRAP ? cells : 0;
    }
    struct guess best = {0};
    float best_score = -INFINITY;
    float next_score = -INFINITY;
    for (int turns = 0; turns < TURNS && grids.count > 0; turns++) {
        struct stance stance = stance_of(survey->image, &grids.items[0], turns);
        if (point_dot(stance.down, down) < point_length(down) / 2) {
            continue;
        }
        struct guess guess = guess_in_stance(survey->image, &grids, &stance, arena);
        /* A few questions among many more scraps of grid are letters that happen to line up. */
        if (guess.boxes_seen * 2 > (size_t)scraps) {
            float coverage = boxes_explained(guess.fit.placement.layout) / (float)box_count;
            guess.is_regular &= coverage >= LEAST_COVERAGE &&
                                (float)guess.boxes_seen >= LEAST_QUESTION_SHARE * (float)box_count;
            float score = upright_score(survey->image, &guess.fit.placement, arena) +
                          COVERAGE_WORTH * coverage;
            guess.turns = turns;
            next_score = greater(next_score, lesser(score, best_score));
            best = score > best_score ? guess : best;
            best_score = greater(score, best_score);
        }
    }
    best.fit.either_way_up = best_score - next_score < UPRIGHT_DECISIVE;
    return best;
}

/* Reading scraps would only take time. */
static bool is_worth_reading(const struct grids *grids)
{
    int scraps = 0;
    int whole = 0;
    for (const struct grid *grid = grids->items; grid < grids->items + grids->count; grid++) {
        int cells = grid->columns * grid->rows;
        *(cells <= LARGEST_SCRAP || grid->columns == 1 || grid->rows == 1 ? &scraps : &whole) +=
            cells;
    }
    return 2 * whole > scraps;
}

/* `way` counts the turns of each enum way in order. */
static struct guess guess_one_way(const struct survey *survey, const struct grids *grids, int way,
                                  struct point down, struct arena *arena)
{
    struct stance upright = stance_of(survey->image, grids->items, way % TURNS);
    struct stance stance = stance_of(survey->image, grids->items,
                                     way % TURNS + (way / TURNS == WAY_USUAL ? 0 : TURNS));
    if (point_dot(way / TURNS == WAY_MIRRORED ? stance.down : upright.down, down) <
        point_length(down) / 2) {
        return (struct guess){0};
    }
    return guess_in_print(&(struct reading_desk){survey->image, grids, &stance, arena,
                                                 way / TURNS == WAY_RUNNING_DOWN});
}

struct guess guess_layout(const struct survey *survey, struct point down, struct bearing *bearing,
                          struct arena *arena)
{
    struct grids grids = explore_page(survey, arena);
    bool is_legible = is_worth_reading(&grids);
    int first_way = bearing->way;
    struct guess first =
        is_legible ? guess_one_way(survey, &grids, first_way, down, arena) : (struct guess){0};
    struct guess by_shape = first.is_borne_out ? first : guess_by_shape(survey, grids, down, arena);
    /* Print can be read in one way only, and the shapes tell which is likeliest. */
    for (int i = -1; is_legible && i < (bearing->is_known ? 0 : WAY_COUNT * TURNS); i++) {
        int way = i < 0 ? first_way : i - i % TURNS + (by_shape.turns + i) % TURNS;
        struct guess guess = i < 0              ? first
                             : way != first_way ? guess_one_way(survey, &grids, way, down, arena)
                                                : (struct guess){0};
        if (guess.question_count >= TELLING_QUESTIONS && way / TURNS != WAY_RUNNING_DOWN) {
            *bearing = (struct bearing){way, true};
        }
        if (guess.is_borne_out ||
            (way / TURNS != WAY_RUNNING_DOWN && 2 * guess.boxes_seen > by_shape.boxes_seen)) {
            return guess;
        }
        by_shape.suspected = way < TURNS && guess.suspected > by_shape.suspected
                                 ? guess.suspected
                                 : by_shape.suspected;
    }
    return by_shape;
}
