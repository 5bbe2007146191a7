#include "simulator/response.h"

#include <string.h>

const char *const FLAW_NAMES[FLAW_COUNT] = {
    [FLAW_NONE] = "clean",
    [FLAW_GOOD_ERASURE] = "good-erasure",
    [FLAW_HALF_ERASURE] = "half-erasure",
    [FLAW_WHITE_OUT] = "white-out",
    [FLAW_CROSSED_OUT] = "crossed-out",
    [FLAW_STRAY_STROKE] = "stray-stroke",
    [FLAW_TICK] = "tick",
    [FLAW_CROSS] = "cross",
    [FLAW_FAINT] = "faint",
    [FLAW_HALF_FILLED] = "half-filled",
    [FLAW_GAP] = "gap",
    [FLAW_DOUBLE_DIGIT] = "double-digit",
};

static const float UNANSWERED_RATE = 0.05F;
static const float DOUBLE_MARK_RATE = 0.01F; /* real tests of one answer each have fewer */

struct response response_blank(const struct layout *layout, struct arena *arena)
{
    size_t most = layout_box_count(layout) + 1;
    struct response response = {ARENA_NEW(arena, struct item, most), 0};
    struct choice *next = ARENA_NEW(arena, struct choice, most);
    struct item *item = NULL;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t group = 0; block->role != ROLE_UNUSED && group < block->group_count; group++) {
            if (item == NULL || strcmp(item->name, block->names[group]) != 0) {
                item = &response.items[response.item_count++];
                *item = (struct item){.name = block->names[group],
                                      .is_question = block->role == ROLE_QUESTIONS,
                                      .choices = next};
            }
            *next++ = (struct choice){.block = block, .group = group};
            item->choice_count++;
        }
    }
    return response;
}

static uint64_t bit(size_t option)
{
    return (uint64_t)1 << option;
}

/* One that isn't marked yet. */
static size_t another_option(const struct choice *choice, struct dice *dice)
{
    size_t option = 0;
    do {
        option = dice_roll(dice) % choice->block->option_count;
    } while ((choice->meant & bit(option)) != 0);
    return option;
}

static void add_mark(struct choice *choice, struct dice *dice)
{
    choice->meant |= bit(another_option(choice, dice));
}

static void write_number(struct item *item, struct dice *dice)
{
    size_t length = item->choice_count;
    if (length > 4 && dice_chance(dice, 0.15F)) {
        length -= (size_t)dice_whole(dice, 1, 2);
    }
    struct choice *first =
        &item->choices[dice_chance(dice, 0.3F) ? item->choice_count - length : 0];
    for (size_t i = 0; i < length; i++) {
        add_mark(&first[i], dice);
    }
    if (length > 2 && dice_chance(dice, 0.08F)) {
        struct choice *inner = &first[dice_whole(dice, 1, (int)length - 2)];
        inner->flaw = dice_chance(dice, 0.5F) ? FLAW_GAP : FLAW_DOUBLE_DIGIT;
        if (inner->flaw == FLAW_GAP) {
            inner->meant = 0;
        } else {
            add_mark(inner, dice);
        }
    }
}

/* In a grid with a sign, and a point above each column's digits. */
static void write_value(struct item *item, struct dice *dice)
{
    int columns = (int)item->choice_count - 1;
    int length = dice_chance(dice, UNANSWERED_RATE) ? 0 : dice_whole(dice, 1, columns);
    int point = length > 1 && dice_chance(dice, 0.4F) ? dice_whole(dice, 0, length - 2) : -1;
    struct choice *first = &item->choices[1 + (dice_chance(dice, 0.3F) ? columns - length : 0)];
    item->choices->meant = length > 0 && dice_chance(dice, 0.3F);
    for (int i = 0; i < length; i++) {
        first[i].meant = bit(i == point ? 0 : (size_t)dice_whole(dice, 1, 10));
    }
}

void response_answer_at_random(struct response *response, struct dice *dice)
{
    for (size_t i = 0; i < response->item_count; i++) {
        struct item *item = &response->items[i];
        if (item->printed != NULL) {
            continue;
        }
        if (item->choice_count > 1 && item->choices->block->option_count == 1) {
            write_value(item, dice);
        } else if (item->choice_count > 1) {
            write_number(item, dice);
        } else if (!dice_chance(dice, UNANSWERED_RATE)) {
            add_mark(item->choices, dice);
            if (item->is_question && dice_chance(dice, DOUBLE_MARK_RATE)) {
                add_mark(item->choices, dice);
            }
        }
    }
}

static enum flaw choose_flaw(struct habits habits, struct dice *dice)
{
    static const enum flaw with_eraser[] = {FLAW_GOOD_ERASURE, FLAW_GOOD_ERASURE, FLAW_HALF_ERASURE,
                                            FLAW_HALF_ERASURE, FLAW_CROSSED_OUT};
    static const enum flaw without_eraser[] = {FLAW_WHITE_OUT, FLAW_CROSSED_OUT};
    static const enum flaw slips[] = {FLAW_STRAY_STROKE, FLAW_TICK, FLAW_CROSS, FLAW_FAINT,
                                      FLAW_HALF_FILLED};
    if (dice_chance(dice, 0.5F)) {
        return habits.erases ? DICE_PICK(dice, with_eraser) : DICE_PICK(dice, without_eraser);
    }
    enum flaw slip = DICE_PICK(dice, slips);
    return slip == FLAW_FAINT && habits.never_faint ? FLAW_HALF_FILLED : slip;
}

void response_spoil(struct response *response, struct habits habits, struct dice *dice)
{
    for (size_t i = 0; i < response->item_count; i++) {
        struct choice *choice = response->items[i].choices;
        choice +=
            response->items[i].choice_count > 1 && choice->block->option_count == 1; /* a sign */
        if (response->items[i].is_question && __builtin_popcountll(choice->meant) == 1 &&
            dice_chance(dice, habits.flaw_rate)) {
            choice->flaw = choose_flaw(habits, dice);
            choice->flawed_option = choice->flaw < FLAW_TICK
                                        ? another_option(choice, dice)
                                        : (size_t)__builtin_ctzll(choice->meant);
        }
    }
}

struct item *response_find(const struct response *response, const char *name)
{
    for (size_t i = 0; i < response->item_count; i++) {
        if (strcmp(response->items[i].name, name) == 0) {
            return &response->items[i];
        }
    }
    return NULL;
}

void item_set(struct item *item, const char *labels)
{
    for (size_t i = 0; i < item->choice_count; i++) {
        struct choice *choice = &item->choices[i];
        size_t length = item->choice_count == 1 ? strlen(labels) : strnlen(labels, 1);
        *choice = (struct choice){.block = choice->block, .group = choice->group};
        for (size_t option = 0; option < choice->block->option_count; option++) {
            if (strcspn(labels, choice->block->labels[option]) < length) {
                choice->meant |= bit(option);
            }
        }
        labels += length;
    }
}

const char *item_value(const struct item *item, struct arena *arena)
{
    if (item->printed != NULL) {
        return item->printed;
    }
    const char *value = "";
    for (size_t i = 0; i < item->choice_count; i++) {
        const struct choice *choice = &item->choices[i];
        for (size_t option = 0; option < choice->block->option_count; option++) {
            if ((choice->meant & bit(option)) != 0) {
                value = arena_format(arena, "%s%s", value, choice->block->labels[option]);
            }
        }
    }
    return value;
}

enum flaw item_flaw(const struct item *item)
{
    for (size_t i = 0; i < item->choice_count; i++) {
        if (item->choices[i].flaw != FLAW_NONE) {
            return item->choices[i].flaw;
        }
    }
    return FLAW_NONE;
}
