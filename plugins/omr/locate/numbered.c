#include "locate/numbered.h"

#include "locate/digit_grid.h"
#include "locate/joining.h"
#include "locate/leftovers.h"
#include "locate/mending.h"

enum {
    MOST_OPTIONS = 10,
    /* Otherwise the numbers are those of options, over an ordinary column. */
    FEWEST_RUNNING_DOWN = 8,
    MOST_OPTIONS_DOWN = 6
};

/* In a table, or among brackets, the numbers pass for a column of boxes. Digits in boxes repeat. */
static bool has_numbers_in(const struct reading_desk *desk, const struct column *whole, int option,
                           struct column *after)
{
    int end = column_cells(whole).right;
    *after = column_options(desk, whole, option + 1, end);
    if (!sequence_fit(&after->numbers)) {
        return false;
    }
    struct column next = column_options(desk, whole, option + 2, end);
    return !sequence_fit(&next.numbers);
}

/* Those of the next column, which pass for its last option. */
static bool ends_with_numbers(const struct reading_desk *desk, const struct column *column)
{
    int options = column_cells(column).right;
    struct point step = point_scale(desk->stance->right, column->block.option_step.x);
    struct point last =
        stance_cell(column->grid, desk->stance->turns, 0, (size_t)options - 1)->centre;
    if (!grids_hold(desk->grids, point_add(last, step)) &&
        !grids_hold(desk->grids, point_step(last, step, 1.5F))) {
        return false;
    }
    struct column beyond = column_options(desk, column, options, options + 1);
    return sequence_fit(&beyond.numbers);
}

static void add_grid(const struct reading_desk *desk, const struct grid *grid, struct columns *page)
{
    struct column column = column_of(desk, grid);
    struct column after;
    bool may_be = column.block.option_count > 1 && column.block.group_count > MOST_EXAMPLE_ROWS;
    bool is_numbered = may_be && sequence_fit(&column.numbers);
    if (may_be && !is_numbered && column.block.option_count > 2 &&
        has_numbers_in(desk, &column, 0, &after)) {
        column = after;
        is_numbered = true;
    }
    /* Columns of questions that touch are one grid. */
    for (int option = 2; is_numbered && column_cells(&column).right > MOST_OPTIONS - 2 &&
                         option + 2 < column_cells(&column).right && option <= MOST_OPTIONS;
         option++) {
        if (has_numbers_in(desk, &column, option, &after)) {
            columns_add(page, column_options(desk, &column, 0, option), ROLE_QUESTIONS);
            column = after;
            option = 1;
        }
    }
    int options = column_cells(&column).right;
    if (is_numbered && options > 2 && ends_with_numbers(desk, &column)) {
        column = column_options(desk, &column, 0, options - 1);
    }
    bool is_digits = digit_grid_is_counted_beside(&column);
    columns_add(page, column,
                is_numbered && !is_digits && column.block.option_count <= MOST_OPTIONS
                    ? ROLE_QUESTIONS
                    : ROLE_UNUSED);
}

static const struct column *find_longest(const struct columns *page)
{
    const struct column *longest = NULL;
    COLUMNS_EACH (each, page) {
        longest = column_is_questions(each) &&
                          (longest == NULL || column_rows(each) > column_rows(longest))
                      ? each
                      : longest;
    }
    return longest;
}

/* For options that run down: takes the blocks out of the mirrored stance, and names the fields. */
static void set_upright(const struct reading_desk *desk, struct columns *page)
{
    struct stance *stance = ARENA_NEW(desk->arena, struct stance, 1);
    *stance = stance_of(desk->image, desk->grids->items, desk->stance->turns - TURNS);
    struct reading_desk upright = {desk->image, desk->grids, stance, desk->arena, false};
    COLUMNS_EACH (each, page) {
        struct block *block = &each->block;
        if (column_is_questions(each)) {
            block->origin = point_swapped(block->origin);
            block->option_step = point_swapped(block->option_step);
            block->group_step = point_swapped(block->group_step);
            block->size = point_swapped(block->size);
        } else {
            *each = column_of(&upright, each->grid);
            block->role = ROLE_UNUSED;
            sequence_fit(&each->numbers);
        }
    }
    digit_grids_name(&upright, page->items, page->count);
}

struct numbered numbered_find(const struct reading_desk *desk)
{
    struct columns page = {ARENA_NEW(desk->arena, struct column, COLUMN_LIMIT), 0};
    for (size_t i = 0; i < desk->grids->count; i++) {
        add_grid(desk, &desk->grids->items[i], &page);
    }
    if (find_longest(&page) == NULL) {
        return (struct numbered){0};
    }
    joining_run_on(&page);
    const struct column usual = *find_longest(&page);
    COLUMNS_EACH (each, &page) {
        /* Every other row, as marks may leave, has a sequence too. */
        each->block.role =
            each->numbers.step == usual.numbers.step ? each->block.role : ROLE_UNUSED;
    }
    bool is_whole = mending_complete(desk, &page);
    struct ids ids = ids_give(&page, desk->arena);
    if (!desk->runs_down) {
        digit_grids_name(desk, page.items, page.count);
    }
    struct leftovers leftovers = leftovers_find(desk, &page, &usual);
    if (desk->runs_down) {
        is_whole &= !ids.has_repeats && ids.count >= FEWEST_RUNNING_DOWN &&
                    usual.block.option_count <= MOST_OPTIONS_DOWN;
        set_upright(desk, &page);
    }
    return (struct numbered){page, ids, ids.count + leftovers.questions,
                             is_whole && ids.are_whole && !leftovers.are_any};
}
