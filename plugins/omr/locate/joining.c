#include "locate/joining.h"

#include "locate/numbering.h"

#include <stdlib.h>

/* What a column's place counts for, where its print counts for up to 1. */
static const float NEARNESS = 0.25F;

static const float GAP_MERIT = 0.1F;

struct link {
    struct column *column;
    int first;
    int step;
    float merit;
};

/* 1 for the block right below, or right beside at the same height; less for those further on. */
static float nearness_of(const struct block *earlier, const struct block *later)
{
    struct point offset = point_subtract(later->origin, earlier->origin);
    float width = earlier->option_step.x * (float)earlier->option_count;
    float height = earlier->group_step.y * (float)earlier->group_count;
    if (fabsf(offset.x) < width / 2) {
        return offset.y > 0 ? lesser(height / offset.y, 1) : -1;
    }
    return offset.x > 0 ? lesser(width / offset.x, 1) * (offset.y < height / 2 ? 1 : 0.5F)
                        : -(float)(offset.y < height);
}

/* One or two rows of anything may seem to have the right numbers, so they must be in line too. */
static bool may_join(const struct columns *page, const struct column *column,
                     const struct column *other)
{
    if (column_is_questions(column) || !column_is_like(column, other) ||
        abs(column_cells(other).right - column_cells(column).right) > 1) {
        return false;
    }
    bool is_in_line =
        column_rows(column) > MOST_EXAMPLE_ROWS || columns_find_above(page, column) != NULL;
    COLUMNS_EACH (each, page) {
        is_in_line |=
            column_is_questions(each) &&
            fabsf(column->block.origin.y - each->block.origin.y) < each->block.group_step.y / 2;
    }
    return is_in_line;
}

/* Whether a column that can't be read has just the numbers that are missing beside `other`. */
static bool fills_gap(const struct columns *page, const struct column *column,
                      const struct column *other, int first)
{
    int step = other->numbers.step;
    if (column->numbers.step != 0 || column->block.option_count != other->block.option_count ||
        first < 1) {
        return false;
    }
    if (step > 1) {
        return abs(first - other->numbers.first) == 1 &&
               abs(column_rows(column) - column_rows(other)) <= 1 &&
               columns_count_claims(page, first + 1, NULL) > 0 &&
               columns_count_claims(page, first + step - 1, NULL) > 0;
    }
    return first + column_rows(column) == other->numbers.first &&
           (first == 1 || columns_count_claims(page, first - 1, NULL) > 0);
}

static void weigh(const struct columns *page, struct column *column, const struct column *other,
                  bool is_plain, struct link *best)
{
    int step = other->numbers.step;
    int rows = column_rows(column);
    const int firsts[] = {sequence_at(&other->numbers, column_rows(other)),
                          other->numbers.first - rows * step, other->numbers.first + 1,
                          other->numbers.first - 1};
    for (size_t i = 0; i < (step > 1 ? COUNT_OF(firsts) : 2); i++) {
        if (firsts[i] < 1 - (step == 1 && rows > 2 * MOST_HEADINGS ? MOST_HEADINGS : 0) ||
            columns_count_claims(page, firsts[i], NULL) +
                    columns_count_claims(page, firsts[i] + (rows - 1) * step, NULL) >
                0) {
            continue;
        }
        float nearness = i % 2 == 0 ? nearness_of(&other->block, &column->block)
                                    : nearness_of(&column->block, &other->block);
        bool is_own = column->numbers.first == firsts[i] && column->numbers.step == step;
        float merit = nearness <= -1 || (is_plain && !is_own) ? 0
                      : is_own                                ? 1
                               : sequence_allows(&column->numbers, firsts[i], step);
        merit = merit == 0 && !is_plain && nearness > 0 && fills_gap(page, column, other, firsts[i])
                    ? GAP_MERIT
                    : merit;
        if (merit > 0 && merit + NEARNESS * nearness > best->merit) {
            *best = (struct link){column, firsts[i], step, merit + NEARNESS * nearness};
        }
    }
}

/* With `is_plain`, only by a column's own fit, which takes no more reading. */
static bool join_best(struct columns *page, bool is_plain)
{
    struct link best = {0};
    COLUMNS_EACH (other, page) {
        COLUMNS_EACH (each, page) {
            if (column_is_questions(other) && may_join(page, each, other)) {
                weigh(page, each, other, is_plain, &best);
            }
        }
    }
    if (best.column != NULL) {
        best.column->numbers.first = best.first;
        best.column->numbers.step = best.step;
        best.column->block.role = ROLE_QUESTIONS;
    }
    return best.column != NULL;
}

void joining_run_on(struct columns *page)
{
    /* Runs start from the lowest numbers, and among those from the top left. */
    bool is_waiting[COLUMN_LIMIT] = {false};
    COLUMNS_EACH (each, page) {
        is_waiting[each - page->items] = column_is_questions(each);
        each->block.role = ROLE_UNUSED;
    }
    for (struct column *start = page->items; start != NULL;) {
        start = NULL;
        COLUMNS_EACH (each, page) {
            bool is_earlier = start == NULL || each->numbers.first < start->numbers.first ||
                              (each->numbers.first == start->numbers.first &&
                               numbering_comes_before(&each->block, &start->block));
            start = is_waiting[each - page->items] && !column_is_questions(each) && is_earlier
                        ? each
                        : start;
        }
        if (start != NULL) {
            start->block.role = ROLE_QUESTIONS;
        }
        while (start != NULL && (join_best(page, true) || join_best(page, false))) {
        }
    }
}
