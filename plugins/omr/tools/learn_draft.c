#include "tools/learn_draft.h"

#include "base/order.h"
#include "layout/labels.h"

#include <stdlib.h>
#include <string.h>

static const float PLACES = 1000; /* three decimals, which is finer than any scan */

static struct point middle_in_picture(const struct placement *placement, size_t index)
{
    return warp_apply(&placement->warp, block_middle(&placement->layout->blocks[index]));
}

/* Returns 0 if `other` lacks the block. */
static size_t number_in(const struct placement *other, const struct placement *found, size_t index)
{
    const struct block *block = &found->layout->blocks[index];
    float reach = point_length(warp_frame(&found->warp, block->origin, block->size).right);
    for (size_t i = 0; i < other->layout->block_count; i++) {
        if (point_distance(middle_in_picture(other, i), middle_in_picture(found, index)) < reach) {
            return i + 1;
        }
    }
    return 0;
}

static void set_direction(struct block *block, enum direction direction)
{
    if (direction != DIRECTION_UNSAID && block_runs_down(block) != (direction == DIRECTION_DOWN)) {
        struct block before = *block;
        block->group_count = before.option_count;
        block->option_count = before.group_count;
        block->group_step = before.option_step;
        block->option_step = before.group_step;
    }
}

/* Leaves a field that was guessed as any other block that isn't read. */
static void pass_over(struct block *block)
{
    set_direction(block, DIRECTION_ACROSS);
    block->role = ROLE_UNUSED;
}

/* What a person says of a field replaces what was guessed. */
static void pass_over_field(struct draft *draft, const char *name)
{
    for (size_t i = 0; i < draft->count; i++) {
        struct block *block = &draft->blocks[i].block;
        if (block->role == ROLE_FIELD && strcmp(block->names[0], name) == 0) {
            pass_over(block);
        }
    }
}

struct draft draft_start(const struct placement *found, const struct placement *unturned,
                         struct arena *arena)
{
    size_t count = found->layout->block_count;
    struct draft draft = {found, ARENA_NEW(arena, struct draft_block, count), count, false};
    size_t highest = unturned != NULL ? unturned->layout->block_count : 0;
    for (size_t i = 0; i < count; i++) {
        size_t number = unturned != NULL ? number_in(unturned, found, i) : 0;
        draft.blocks[i] =
            (struct draft_block){number != 0 ? number : ++highest, found->layout->blocks[i]};
        struct block *block = &draft.blocks[i].block;
        if (block->role == ROLE_FIELD &&
            strncmp(block->names[0], FIELD_SPARE, strlen(FIELD_SPARE)) == 0) {
            pass_over(block);
        }
    }
    return draft;
}

/* The way in which there are `count` boxes, if any. */
static enum direction direction_with(const struct block *block, size_t count)
{
    if (block_rows(block) == count) {
        return DIRECTION_DOWN;
    }
    return block_columns(block) == count ? DIRECTION_ACROSS : DIRECTION_UNSAID;
}

static enum direction likely_direction(const struct block *block, const char *field, size_t digits)
{
    if (block_rows(block) == 1 || block_columns(block) == 1) {
        return direction_with(block, block_box_count(block));
    }
    if (strcmp(field, FIELD_VERSION) == 0) {
        return DIRECTION_UNSAID;
    }
    enum direction of_letters = direction_with(block, LETTER_COUNT);
    return of_letters != DIRECTION_UNSAID && strcmp(field, FIELD_STUDENT) != 0
               ? of_letters
               : direction_with(block, digits);
}

static bool make_field(struct block *block, const struct correction *correction, const char *digits,
                       struct arena *arena, struct error *error)
{
    enum direction direction = correction->direction != DIRECTION_UNSAID
                                   ? correction->direction
                                   : likely_direction(block, correction->field, strlen(digits));
    set_direction(block, direction);
    bool is_number =
        block->option_count == strlen(digits) && strcmp(correction->field, FIELD_VERSION) != 0;
    if (!is_number && strcmp(correction->field, FIELD_STUDENT) == 0) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "block %zu is %zu high and %zu wide, but each digit of a student "
                            "number needs %zu; if the form has others, list them with --digits",
                            correction->number, block_rows(block), block_columns(block),
                            strlen(digits));
    }
    if (direction == DIRECTION_UNSAID) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "block %zu is %zu high and %zu wide; say which way one letter's boxes "
                            "run, with %zu:across or %zu:down",
                            correction->number, block_rows(block), block_columns(block),
                            correction->number, correction->number);
    }
    block->names = labels_repeated(correction->field, block->group_count, arena);
    block->labels = is_number ? labels_spelled(digits, &block->option_count, arena) : LETTER_LABELS;
    return true;
}

static bool correct_block(struct block *block, const struct correction *correction,
                          const char *digits, struct arena *arena, struct error *error)
{
    block->role = correction->role;
    block->labels = LETTER_LABELS;
    block->ranks = NULL;
    if (correction->role != ROLE_FIELD) {
        set_direction(block, correction->direction);
    } else if (!make_field(block, correction, digits, arena, error)) {
        return false;
    }
    return block->role == ROLE_UNUSED || block->labels != LETTER_LABELS ||
           block->option_count <= LETTER_COUNT ||
           error_status(error, GRADERD_BAD_OPTIONS,
                        "block %zu would have %zu options, which is more than there are letters",
                        correction->number, block->option_count);
}

/* Moves a block behind all the others, and returns it. */
static struct block *move_last(struct draft *draft, size_t number)
{
    for (size_t i = 0; i < draft->count; i++) {
        struct draft_block moved = draft->blocks[i];
        if (moved.number == number) {
            memmove(draft->blocks + i, draft->blocks + i + 1,
                    (draft->count - i - 1) * sizeof moved);
            draft->blocks[draft->count - 1] = moved;
            return &draft->blocks[draft->count - 1].block;
        }
    }
    return NULL;
}

struct question {
    struct point place;
    float height;
    const char **name;
};

static int compare_heights(const void *left, const void *right)
{
    const struct question *a = left;
    const struct question *b = right;
    return ORDER_OF(a->place.y, b->place.y);
}

/* By their names' addresses, which follow the order of the blocks. */
static int compare_blocks(const void *left, const void *right)
{
    const struct question *a = left;
    const struct question *b = right;
    return ORDER_OF(a->name, b->name);
}

static void sort_by_rows(struct question *questions, size_t count)
{
    qsort(questions, count, sizeof *questions, compare_heights);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count &&
               questions[end].place.y - questions[end - 1].place.y < questions[end].height / 2) {
            end++;
        }
        qsort(questions + first, end - first, sizeof *questions, compare_blocks);
    }
}

/* Returns how many there are. */
static size_t number_questions(struct draft *draft, struct arena *arena)
{
    struct question *questions = ARENA_NEW(arena, struct question, draft->found->box_count);
    const char **names = ARENA_NEW(arena, const char *, draft->found->box_count);
    size_t count = 0;
    for (size_t i = 0; i < draft->count; i++) {
        struct block *block = &draft->blocks[i].block;
        if (block->role != ROLE_QUESTIONS) {
            continue;
        }
        block->names = names + count;
        block->ranks = NULL;
        for (size_t group = 0; group < block->group_count; group++, count++) {
            questions[count] =
                (struct question){block_at(block, (float)group, 0), block->size.y, names + count};
        }
    }
    if (draft->numbers_across) {
        sort_by_rows(questions, count);
    }
    for (size_t i = 0; i < count; i++) {
        *questions[i].name = arena_format(arena, "q%zu", i + 1);
    }
    return count;
}

bool draft_correct(struct draft *draft, const struct learn_request *request, struct arena *arena,
                   struct error *error)
{
    for (size_t i = 0; request->lists_questions && i < draft->count; i++) {
        struct block *block = &draft->blocks[i].block;
        block->role = block->role == ROLE_QUESTIONS ? ROLE_UNUSED : block->role;
    }
    bool keeps_numbers = draft->found->layout->warrant == WARRANT_PRINT && !request->says_order &&
                         !request->lists_questions;
    for (size_t i = 0; i < request->correction_count; i++) {
        if (request->corrections[i].role == ROLE_FIELD) {
            pass_over_field(draft, request->corrections[i].field);
        }
    }
    for (size_t i = 0; i < request->correction_count; i++) {
        const struct correction *correction = &request->corrections[i];
        struct block *block = move_last(draft, correction->number);
        if (block == NULL) {
            return error_status(error, GRADERD_BAD_OPTIONS,
                                "there is no block %zu among the %zu that were found",
                                correction->number, draft->count);
        }
        keeps_numbers &= block->role != ROLE_QUESTIONS;
        if (!correct_block(block, correction, request->digits, arena, error)) {
            return false;
        }
    }
    draft->numbers_across = request->numbers_across;
    return keeps_numbers || number_questions(draft, arena) > 0 ||
           error_status(error, GRADERD_BAD_OPTIONS, "no block is left for the questions");
}

static struct point rounded(struct point point)
{
    /* Adding 0 drops the sign from -0. */
    return (struct point){roundf(point.x * PLACES) / PLACES + 0.0F,
                          roundf(point.y * PLACES) / PLACES + 0.0F};
}

/* Answers are reported in the order of the blocks, so each question needs a block of its own. */
static size_t split_questions(const struct draft *draft, struct block *blocks)
{
    size_t count = 0;
    for (size_t i = 0; i < draft->count; i++) {
        const struct block *whole = &draft->blocks[i].block;
        for (size_t group = 0; whole->role == ROLE_QUESTIONS && group < whole->group_count;
             group++, count++) {
            struct block *part = &blocks[strtoul(whole->names[group] + 1, NULL, 10) - 1];
            *part = *whole;
            part->group_count = 1;
            part->names += group;
            part->origin = block_at(whole, (float)group, 0);
        }
    }
    return count;
}

const struct layout *draft_layout(const struct draft *draft, struct arena *arena)
{
    struct block *blocks = ARENA_NEW(arena, struct block, draft->found->box_count);
    size_t count = draft->numbers_across ? split_questions(draft, blocks) : 0;
    for (size_t i = 0; i < draft->count; i++) {
        if (!draft->numbers_across || draft->blocks[i].block.role != ROLE_QUESTIONS) {
            blocks[count++] = draft->blocks[i].block;
        }
    }
    for (size_t i = 0; i < count; i++) {
        blocks[i].origin = rounded(blocks[i].origin);
        blocks[i].option_step = rounded(blocks[i].option_step);
        blocks[i].group_step = rounded(blocks[i].group_step);
        blocks[i].size = rounded(blocks[i].size);
    }
    struct layout *layout = ARENA_NEW(arena, struct layout, 1);
    *layout = *draft->found->layout;
    layout->page = rounded(layout->page);
    layout->blocks = blocks;
    layout->block_count = count;
    return layout;
}

const char *draft_meaning(const struct block *block, struct arena *arena)
{
    if (block->role == ROLE_UNUSED) {
        return "not read";
    }
    const char *first = block->names[0];
    const char *last = block->names[block->group_count - 1];
    return strcmp(first, last) == 0 ? first : arena_format(arena, "%s to %s", first, last);
}
