#include "locate/numbered.h"

#include "layout/labels.h"
#include "locate/digit_grid.h"
#include "locate/joining.h"
#include "locate/mending.h"

enum {
    MOST_OPTIONS = 10,
    /* Otherwise the numbers are those of options, over an ordinary column. */
    FEWEST_RUNNING_DOWN = 8,
    MOST_OPTIONS_DOWN = 6
};

static const float LETTER_ASPECT = 0.87F;
static const float LETTER_SHARE = 0.45F; /* of both pitches */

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

/* Boxes like the questions', in several rows, that are neither questions nor a number's. */
static bool is_left_over(const struct columns *page, const struct column *column,
                         const struct column *usual)
{
    if (column_rows(column) <= MOST_EXAMPLE_ROWS && !column_is_questions(column)) {
        return column->block.option_count == usual->block.option_count &&
               column_share_plain(column) == 1 && columns_go_on_to(page, column);
    }
    bool may_be_field = column_rows(column) == DIGIT_COUNT || column_rows(column) >= LETTER_COUNT ||
                        column_cells(column).right == DIGIT_COUNT;
    bool is_level = fabsf(block_middle(&column->block).y - block_middle(&usual->block).y) <
                    usual->block.group_step.y * (float)column_rows(usual) / 2;
    bool is_as_wide = column->block.option_count == usual->block.option_count;
    if (column->block.role == ROLE_UNUSED && column->numbers.step != 0 &&
        (is_level || column->numbers.first > 1)) {
        return true;
    }
    if (column->block.role == ROLE_FIELD) {
        /* With its first digits missed, 11 to 20 reads as 1 to 0. */
        return column->numbers.step == 1 && column->numbers.first == 1 && is_level &&
               column->block.group_count == usual->block.option_count;
    }
    return column->block.role == ROLE_UNUSED &&
           (may_be_field ? is_level && is_as_wide : is_level || is_as_wide) &&
           column_is_like(usual, column) &&
           point_distance(column->block.group_step, usual->block.group_step) <
               SAME_PITCH * usual->block.group_step.y;
}

/* A view that misses the outlines finds the letters in them. */
static bool is_letter(const struct reading_desk *desk, const struct column *column)
{
    const struct block *block = &column->block;
    struct point size = desk->runs_down ? point_swapped(block->size) : block->size;
    return (column->grid->specimen.is_open && size.x <= size.y) ||
           (block->size.x < LETTER_SHARE * block->option_step.x &&
            block->size.y < LETTER_SHARE * block->group_step.y && size.x < LETTER_ASPECT * size.y);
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
    is_whole &= !is_letter(desk, &usual);
    struct ids ids = ids_give(&page, desk->arena);
    if (desk->runs_down) {
        is_whole &= !ids.has_repeats && ids.count >= FEWEST_RUNNING_DOWN &&
                    usual.block.option_count <= MOST_OPTIONS_DOWN;
        COLUMNS_EACH (each, &page) {
            is_whole &= each->block.option_count != usual.block.option_count ||
                        !is_left_over(&page, each, &usual);
        }
        set_upright(desk, &page);
    } else {
        digit_grids_name(desk, page.items, page.count);
    }
    size_t suspected = ids.count;
    size_t unexplained = 0;
    COLUMNS_EACH (each, &page) {
        bool is_missed = !desk->runs_down && is_left_over(&page, each, &usual);
        is_whole &= !is_missed;
        unexplained += each->block.role == ROLE_UNUSED && column_rows(each) > MOST_EXAMPLE_ROWS &&
                               column_rows(each) < DIGIT_COUNT
                           ? block_box_count(&each->block)
                           : 0;
        suspected += is_missed && each->block.option_count == usual.block.option_count &&
                             each->block.group_count == usual.block.group_count
                         ? each->block.group_count
                         : 0;
    }
    return (struct numbered){page, ids, suspected,
                             is_whole && ids.are_whole &&
                                 unexplained <= ids.count * usual.block.option_count};
}
