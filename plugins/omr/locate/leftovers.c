#include "locate/leftovers.h"

#include "layout/labels.h"

static const float LETTER_ASPECT = 0.87F;
static const float LETTER_SHARE = 0.45F; /* of both pitches */

/* Boxes like the questions', in several rows, that are neither questions nor a number's. */
static bool is_left_over(const struct columns *page, const struct column *column,
                         const struct column *usual)
{
    if (column_rows(column) <= MOST_EXAMPLE_ROWS && !column_is_questions(column)) {
        /* An example has something else before it than the next number. */
        const struct column *above = columns_find_above(page, column);
        return above != NULL && column->block.option_count == usual->block.option_count &&
               sequence_evidence_at(&column->numbers, 0,
                                    sequence_at(&above->numbers, column_rows(above))) > 0;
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
           (may_be_field ? is_level && is_as_wide
                         : is_as_wide || (is_level && column->block.option_count > 2)) &&
           column_is_like(usual, column) &&
           point_distance(column->block.group_step, usual->block.group_step) <
               SAME_PITCH * usual->block.group_step.y;
}

/* Of two grids that lie over each other, neither can be trusted to have the right boxes. */
static bool lies_on_questions(const struct columns *page, const struct column *column)
{
    bool lies = false;
    COLUMNS_EACH (each, page) {
        const struct block *block = &each->block;
        struct frame whole = {block_middle(block),
                              point_scale(block->option_step, (float)block->option_count / 2),
                              point_scale(block->group_step, (float)block->group_count / 2)};
        struct point place =
            frame_undo(&whole, block_at(&column->block, (float)column_rows(column) / 2, 0));
        lies |= each != column && column_is_questions(each) && fabsf(place.x) < 1 &&
                fabsf(place.y) < 1 &&
                (column_is_questions(column) || 2 * column_rows(column) > column_rows(each));
    }
    return lies;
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

struct leftovers leftovers_find(const struct reading_desk *desk, const struct columns *page,
                                const struct column *usual)
{
    struct leftovers leftovers = {is_letter(desk, usual), 0};
    size_t explained = 0;
    size_t unexplained = 0;
    COLUMNS_EACH (each, page) {
        const struct block *block = &each->block;
        bool is_as_wide = block->option_count == usual->block.option_count;
        bool is_missed = (is_as_wide || !desk->runs_down) && is_left_over(page, each, usual);
        leftovers.are_any |= is_missed || lies_on_questions(page, each);
        leftovers.questions +=
            is_missed && is_as_wide && block->group_count == usual->block.group_count
                ? block->group_count
                : 0;
        explained += column_is_questions(each) ? block_box_count(block) : 0;
        bool is_piece = block->role == ROLE_UNUSED && !desk->runs_down &&
                        column_rows(each) > MOST_EXAMPLE_ROWS && column_rows(each) < DIGIT_COUNT;
        unexplained += is_piece ? block_box_count(block) : 0;
    }
    leftovers.are_any |= unexplained > explained;
    return leftovers;
}
