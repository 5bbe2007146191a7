#include "locate/guess.h"

#include "locate/explore.h"
#include "locate/numbering.h"
#include "locate/refine.h"
#include "locate/roles.h"
#include "locate/upright.h"

enum {
    TURNS = 4,
    DIGITS = 10,
    LETTERS = 26,
    LEAST_QUESTIONS = 3,
    SHORTEST_COLUMN = 4,
    IN_COLUMNS_PERCENT = 60,
    UNSEEN_PERCENT = 15, /* of the boxes, above which the grids are imagined */
    PLAIN_MEMBER_PERCENT = 55,
    LEAST_PLAIN_BOXES = 100, /* fewer may be the dark part of a pale form */
    LARGEST_SCRAP = 8
};

static const float NUMBERED_SHARE = 0.45F;
static const float WIDEST_PITCH = 3.9F; /* in box widths; wider, and they are the boxes' letters */
static const float NEAR_NUMBER = 0.75F; /* nearer than the column before could be */
static const float DECISIVE_UPRIGHTNESS = 0.15F;
/* Sideways, tall columns become rows of too many options, and drop out of the questions. */
static const float COVERAGE_WORTH = 1;
static const float LEAST_COVERAGE = 0.45F;
static const float LEAST_QUESTION_SHARE = 0.2F; /* with fewer, only a number's boxes were clear */

/* The page, stood upright in one of four ways. */
struct stance {
    int turns;
    struct point right; /* a unit step on the page, as the image shows it */
    struct point down;
    struct point middle; /* of the image */
    struct point page;
};

static struct stance stance_of(const struct image *image, const struct grid *grid, int turns)
{
    struct point across = grid->specimen.patch->across;
    struct point along = grid->specimen.patch->down;
    struct point right =
        point_add(point_scale(across, (float)grid->columns),
                  point_scale((struct point){along.y, -along.x}, (float)grid->rows));
    struct point size = {(float)image->width, (float)image->height};
    struct stance stance = {
        turns, point_scale(right, 1 / point_length(right)), {0, 0}, point_scale(size, 0.5F), size};
    for (int turn = 0; turn < turns; turn++) {
        stance.right = (struct point){stance.right.y, -stance.right.x};
        stance.page = (struct point){stance.page.y, stance.page.x};
    }
    stance.down = (struct point){-stance.right.y, stance.right.x};
    return stance;
}

static struct point turned(const struct stance *stance, struct point step)
{
    return (struct point){point_dot(step, stance->right), point_dot(step, stance->down)};
}

static struct point on_page(const struct stance *stance, struct point place)
{
    return point_step(turned(stance, point_subtract(place, stance->middle)), stance->page, 0.5F);
}

static const struct sighting *cell_of(const struct grid *grid, int turns, size_t group,
                                      size_t option)
{
    int down = (int)group;
    int across = (int)option;
    switch (turns) {
    case 0:
        return grid_cell(grid, across, down);
    case 1:
        return grid_cell(grid, down, grid->rows - 1 - across);
    case 2:
        return grid_cell(grid, grid->columns - 1 - across, grid->rows - 1 - down);
    default:
        return grid_cell(grid, grid->columns - 1 - down, across);
    }
}

/* The regular block that lies nearest to a grid's boxes, by least squares. */
static struct block block_of(const struct grid *grid, const struct stance *stance)
{
    bool sideways = stance->turns % 2 == 1;
    const struct specimen *specimen = &grid->specimen;
    struct point size = {2 * point_length(specimen->frame.right),
                         2 * point_length(specimen->frame.down)};
    struct point pitch = {point_length(specimen->patch->across),
                          point_length(specimen->patch->down)};
    struct block block = {
        .group_count = (size_t)(sideways ? grid->columns : grid->rows),
        .option_count = (size_t)(sideways ? grid->rows : grid->columns),
        .labels = NUMBERING_LETTERS,
        .option_step = {sideways ? pitch.y : pitch.x, 0},
        .group_step = {0, sideways ? pitch.x : pitch.y},
        .size = sideways ? (struct point){size.y, size.x} : size,
        .shape = specimen->outline.shape,
    };
    struct point middle = {((float)block.option_count - 1) / 2, ((float)block.group_count - 1) / 2};
    struct point mean = {0, 0};
    struct point by_option = {0, 0};
    struct point by_group = {0, 0};
    struct point spread = {0, 0};
    for (size_t group = 0; group < block.group_count; group++) {
        for (size_t option = 0; option < block.option_count; option++) {
            struct point place =
                on_page(stance, cell_of(grid, stance->turns, group, option)->centre);
            struct point cell = {(float)option - middle.x, (float)group - middle.y};
            mean = point_step(mean, place, 1 / (float)block_box_count(&block));
            by_option = point_step(by_option, place, cell.x);
            by_group = point_step(by_group, place, cell.y);
            spread = point_add(spread, (struct point){cell.x * cell.x, cell.y * cell.y});
        }
    }
    block.option_step = spread.x > 0 ? point_scale(by_option, 1 / spread.x) : block.option_step;
    block.group_step = spread.y > 0 ? point_scale(by_group, 1 / spread.y) : block.group_step;
    block.origin =
        point_step(point_step(mean, block.option_step, -middle.x), block.group_step, -middle.y);
    return block;
}

static struct frame frame_in_image(const struct stance *stance, const struct block *block,
                                   struct point centre)
{
    return (struct frame){centre, point_scale(stance->right, block->size.x / 2),
                          point_scale(stance->down, block->size.y / 2)};
}

static bool is_numbered(const struct image *image, const struct grid *grid,
                        const struct block *block, const struct stance *stance)
{
    float sum = 0;
    for (size_t group = 0; group < block->group_count; group++) {
        struct frame box =
            frame_in_image(stance, block, cell_of(grid, stance->turns, group, 0)->centre);
        sum += upright_number_beside(image, &box, point_scale(stance->right, -block->option_step.x),
                                     point_scale(stance->down, block->group_step.y));
    }
    return sum > NUMBERED_SHARE * (float)block->group_count;
}

/* Questions that reach the image's edge may well go on beyond it. */
static bool reaches_the_edge(const struct image *image, const struct grid *grid,
                             const struct block *block, const struct stance *stance)
{
    for (size_t corner = 0; corner < 4; corner++) {
        size_t right = corner % 2;
        size_t low = corner / 2;
        struct point centre = cell_of(grid, stance->turns, low * (block->group_count - 1),
                                      right * (block->option_count - 1))
                                  ->centre;
        centre = point_step(centre, stance->right, (right ? 1.0F : -1.0F) * block->option_step.x);
        centre = point_step(centre, stance->down, (low ? 1.0F : -1.0F) * block->group_step.y);
        struct frame beyond = frame_in_image(stance, block, centre);
        if (!verify_is_in_view(image, &beyond)) {
            return true;
        }
    }
    return false;
}

/* Adds a grid's boxes to `fit` and `seen`, and to the counts. Returns how many are members. */
static size_t tally(struct guess *guess, const struct grid *grid, const struct block *block,
                    int turns, struct warp_fit *fit, const struct blob **seen)
{
    size_t members = 0;
    for (size_t box = 0; box < block_box_count(block); box++) {
        size_t group = box / block->option_count;
        size_t option = box % block->option_count;
        const struct sighting *cell = cell_of(grid, turns, group, option);
        warp_fit_add(fit, block_at(block, (float)group, (float)option), cell->centre);
        seen[box] = cell->blob;
        if (block->role == ROLE_QUESTIONS) {
            guess->boxes_seen += cell->is_box;
            guess->boxes_unseen += !cell->is_box;
            members += cell->blob != NULL && cell->blob->patch != NULL;
        }
    }
    return members;
}

static struct guess place(const struct image *image, const struct layout *layout,
                          const struct grid *const *grids, const struct stance *stance,
                          struct arena *arena)
{
    struct guess guess = {.fit.evidence.verdict = VERDICT_FITS};
    struct warp_fit fit;
    warp_fit_start(&fit, point_scale(layout->page, 0.5F),
                   greater(layout->page.x, layout->page.y) / 2);
    const struct blob **seen = ARENA_NEW(arena, const struct blob *, layout_box_count(layout));
    size_t first = 0;
    size_t members = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        members += tally(&guess, grids[i], block, stance->turns, &fit, seen + first);
        first += block_box_count(block);
        if (block->role == ROLE_QUESTIONS && reaches_the_edge(image, grids[i], block, stance)) {
            guess.fit.evidence.verdict = VERDICT_CUT_OFF;
        }
    }
    size_t total = guess.boxes_seen + guess.boxes_unseen;
    struct warp warp;
    if (guess.boxes_unseen * 100 > total * UNSEEN_PERCENT || !warp_fit_solve(&fit, &warp)) {
        return (struct guess){0};
    }
    guess.is_plain_to_see =
        total >= LEAST_PLAIN_BOXES && members * 100 >= total * PLAIN_MEMBER_PERCENT;
    guess.fit.placement = refine_placement(layout, &warp, seen, arena);
    return guess;
}

/* Whether there is a question at the height of `place`: in its column, or else in another. */
static bool has_row_at(const struct block *blocks, size_t count, struct point place, bool in_column)
{
    for (const struct block *block = blocks; block < blocks + count; block++) {
        float row = (place.y - block->origin.y) / block->group_step.y;
        bool is_in_column = fabsf(place.x - block->origin.x) < block->option_step.x;
        if (block->role == ROLE_QUESTIONS && is_in_column == in_column && row > -0.5F &&
            row < (float)block->group_count - 0.5F &&
            (in_column || fabsf(row - roundf(row)) < 0.25F)) {
            return true;
        }
    }
    return false;
}

/* Whether a row next to a block has a number, and its like in other columns, but no boxes. */
static bool has_lost_row(const struct image *image, const struct block *blocks, size_t count,
                         const struct grid *const *sources, const struct stance *stance)
{
    for (size_t i = 0; i < 2 * count && blocks[i / 2].role == ROLE_QUESTIONS; i++) {
        const struct block *block = &blocks[i / 2];
        size_t end = i % 2 * (block->group_count - 1);
        float outward = i % 2 == 0 ? -1 : 1;
        struct point place = block_at(block, (float)end + outward, 0);
        struct point along = point_scale(stance->down, block->group_step.y);
        struct point centre = cell_of(sources[i / 2], stance->turns, end, 0)->centre;
        struct frame box = frame_in_image(stance, block, point_step(centre, along, outward));
        if (!has_row_at(blocks, count, place, true) && has_row_at(blocks, count, place, false) &&
            upright_number_beside(image, &box, point_scale(stance->right, -1), along) >
                NEAR_NUMBER) {
            return true;
        }
    }
    return false;
}

/* A grid that was misread leaves odd pieces. A block for a number may stand among the questions. */
static bool is_regular(const struct block *blocks, size_t count, const struct grids *grids,
                       const struct grid *const *sources, const struct stance *stance)
{
    struct area area = area_nothing();
    size_t questions = 0;
    for (; questions < count && blocks[questions].role == ROLE_QUESTIONS; questions++) {
        const struct block *block = &blocks[questions];
        bool is_interleaved = has_row_at(blocks, questions, block->origin, true);
        bool is_letters = block->option_step.x > WIDEST_PITCH * block->size.x;
        if (block->option_count != blocks[0].option_count || is_interleaved || is_letters) {
            return false;
        }
        area = area_including(area, block_at(block, -1.3F, -1.3F));
        area = area_including(area, block_at(block, (float)block->group_count + 0.3F,
                                             (float)block->option_count + 0.3F));
    }
    for (const struct block *unused = blocks + questions; unused < blocks + count; unused++) {
        bool is_level = fabsf(unused->origin.y - blocks[0].origin.y) < 2 * blocks[0].group_step.y;
        if (unused->option_count == blocks[0].option_count &&
            unused->group_count == blocks[0].group_count && is_level) {
            return false;
        }
    }
    for (const struct grid *grid = grids->items; grid < grids->items + grids->count; grid++) {
        bool is_explained = (grid->rows == DIGITS && grid->columns > 2) ||
                            (grid->columns == DIGITS && grid->rows > 2);
        for (size_t i = 0; i < questions; i++) {
            is_explained |= sources[i] == grid;
        }
        struct point centre = on_page(stance, area_centre(grid->area));
        if (!is_explained && centre.x > area.low.x && centre.x < area.high.x &&
            centre.y > area.low.y && centre.y < area.high.y) {
            return false;
        }
    }
    return true;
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
        found[count] = block_of(sources[count], stance);
        numbered[count] = is_numbered(image, sources[count], &found[count], stance);
        count += found[count].option_count > 1 &&
                 found[count].option_count <= COUNT_OF(NUMBERING_LETTERS);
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
    struct guess guess = place(image, layout, ordered, stance, arena);
    guess.is_regular = guess.boxes_seen > 0 && is_regular(blocks, count, grids, ordered, stance) &&
                       !has_lost_row(image, blocks, count, ordered, stance);
    return guess;
}

/* How many boxes have a use in this stance: as questions, or as a number's or name's characters. */
static float boxes_explained(const struct layout *layout)
{
    float count = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count;
         block++) {
        bool is_field = block->group_count == DIGITS ||
                        (block->group_count >= LETTERS && block->option_count > 2);
        count += block->role == ROLE_QUESTIONS || is_field ? (float)block_box_count(block) : 0;
    }
    return count;
}

struct guess guess_layout(const struct survey *survey, struct point down, struct arena *arena)
{
    struct grids grids = explore_page(survey, arena);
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
            guess.is_plain_to_see &= guess.is_regular;
            float score = upright_score(survey->image, &guess.fit.placement, arena) +
                          COVERAGE_WORTH * coverage;
            next_score = greater(next_score, lesser(score, best_score));
            best = score > best_score ? guess : best;
            best_score = greater(score, best_score);
        }
    }
    best.fit.either_way_up = best_score - next_score < DECISIVE_UPRIGHTNESS;
    return best;
}
