#include "locate/ids.h"

#include "locate/numbering.h"

enum {
    NUMBER_LIMIT = 1200 /* above any that three digits and a column of rows can give */
};

static const float SHEETS_APART = 1.5F; /* in a block's widths */

static void sort(struct columns *page, struct arena *arena)
{
    struct block *blocks = ARENA_NEW(arena, struct block, page->count);
    size_t *order = ARENA_NEW(arena, size_t, page->count);
    struct column *sorted = ARENA_NEW(arena, struct column, page->count);
    for (size_t i = 0; i < page->count; i++) {
        blocks[i] = page->items[i].block;
    }
    numbering_order(blocks, page->count, order);
    for (size_t i = 0; i < page->count; i++) {
        sorted[i] = page->items[order[i]];
    }
    page->items = sorted;
}

/* Each number once, with no gap, and later ones to the right or below. */
static bool is_one_run(const struct columns *page, size_t question_count, int *lowest)
{
    int count = 0;
    *lowest = 1;
    while (*lowest < NUMBER_LIMIT && columns_count_claims(page, *lowest, NULL) == 0) {
        ++*lowest;
    }
    while (columns_count_claims(page, *lowest + count, NULL) == 1) {
        count++;
    }
    bool is_in_order = true;
    for (const struct column *one = page->items;
         one < page->items + page->count && column_is_questions(one); one++) {
        for (const struct column *next = page->items;
             next < page->items + page->count && column_is_questions(next); next++) {
            struct point offset = point_subtract(next->block.origin, one->block.origin);
            float width = one->block.option_step.x * (float)one->block.option_count;
            is_in_order &=
                next->numbers.first <= one->numbers.first || offset.x > width / 2 ||
                offset.y > one->block.group_step.y *
                               (offset.x > -width / 2 ? 0.5F : (float)column_rows(one) - 1);
        }
    }
    return is_in_order && (size_t)count == question_count;
}

/* Each column goes on from the one before or starts again at 1, and their order is plain. */
static bool are_sections(const struct columns *page)
{
    const struct column *start = page->items;
    bool are = start->numbers.first == 1 && start->numbers.step == 1;
    for (const struct column *each = start + 1;
         are && each < page->items + page->count && column_is_questions(each); each++) {
        const struct block *before = &each[-1].block;
        are = each->numbers.step == 1 &&
              each->numbers.first == sequence_at(&each[-1].numbers, column_rows(each - 1));
        if (each->numbers.step == 1 && each->numbers.first == 1) {
            /* One that is higher up may come first, and one that is far off be another sheet's. */
            float width = before->option_step.x * (float)before->option_count;
            are = each->block.origin.y > start->block.origin.y - 2 * start->block.group_step.y &&
                  each->block.origin.x - block_last(before).x < (SHEETS_APART + 1) * width;
            start = each;
        }
    }
    return are;
}

static void name(struct columns *page, bool goes_by_print, struct arena *arena)
{
    int next = 1;
    for (struct column *each = page->items;
         each < page->items + page->count && column_is_questions(each); each++) {
        const char **names = ARENA_NEW(arena, const char *, each->block.group_count);
        size_t *ranks = ARENA_NEW(arena, size_t, each->block.group_count);
        for (int row = 0; row < column_rows(each); row++, next++) {
            ranks[row] = (size_t)(goes_by_print ? sequence_at(&each->numbers, row) : next);
            names[row] = arena_format(arena, "q%zu", ranks[row]);
        }
        each->block.names = names;
        each->block.ranks = goes_by_print ? ranks : NULL;
    }
}

struct ids ids_give(struct columns *page, struct arena *arena)
{
    struct ids ids = {0};
    sort(page, arena);
    COLUMNS_EACH (each, page) {
        ids.count += column_is_questions(each) ? each->block.group_count : 0;
    }
    ids.are_whole = is_one_run(page, ids.count, &ids.lowest) || are_sections(page);
    for (int number = 1; number < NUMBER_LIMIT; number++) {
        ids.has_repeats |= columns_count_claims(page, number, NULL) > 1;
    }
    /* With a gap, the printed numbers are still the best ids, unless some come twice. */
    name(page, !ids.has_repeats, arena);
    return ids;
}
