/*
 * "AC" is one answer among single letters, and two answers in "ABDCE AC". So the text is cut at
 * lines, at commas and at spaces in turn, until most pieces are single answers. If they never are,
 * every letter is an answer.
 */
#include "lib/keys/key_forms.h"

#include "lib/keys/marks.h"
#include "lib/memory.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "ABCDEFGHIJKTabcdefghijkt" /* that a run of answers is made of */

enum {
    PLAUSIBLE_MARKS = 3, /* more in one answer, and out of order, are rather a run of answers */
    USUAL_GROUP = 5,     /* answers that people type between gaps */
    OPTIONS_PER_SLIP = 3 /* with fewer options for each other character, a line is a title */
};

struct pieces {
    struct cell *items;
    size_t count;
};

static bool cut(const struct cell *lines, size_t count, const char *gaps, struct arena *arena,
                struct pieces *pieces, struct error *error)
{
    pieces->count = 0;
    for (size_t i = 0; i < count; i++) {
        for (const char *rest = lines[i].text; *(rest += strspn(rest, GAPS)) != '\0';) {
            if (pieces->count == KEY_QUESTION_LIMIT) {
                return error_set(error, "a key can have at most %d questions", KEY_QUESTION_LIMIT);
            }
            size_t length = strcspn(rest, gaps);
            while (strncasecmp(rest + length, " or ", 4) == 0) {
                length += 4 + strcspn(rest + length + 4, gaps);
            }
            pieces->items = memory_extend(pieces->items, pieces->count, sizeof(struct cell));
            pieces->items[pieces->count++] =
                (struct cell){arena_copy(arena, rest, length), lines[i].name};
            rest += length;
        }
    }
    return true;
}

static bool is_number(const char *text)
{
    return strpbrk(text, DIGITS) != NULL && text[strspn(text, DIGITS "-.|")] == '\0';
}

/* One letter, number or truth, a choice between such, or a dash. */
static bool is_single(const struct cell *piece, struct arena *arena)
{
    static const char *const TRUTHS[] = {"true", "false", NULL};
    struct alternatives alternatives;
    struct error unused;
    bool single = marks_read(piece, arena, &alternatives, &unused);
    for (size_t i = 0; single && i < alternatives.count; i++) {
        const char *marks = alternatives.marks[i];
        single = (isalnum((unsigned char)marks[0]) && marks[1] == '\0') || is_number(piece->text) ||
                 cell_is_one_of(marks, TRUTHS);
    }
    return single;
}

/* The last isn't counted, since a last group may be short. */
static bool are_mostly_single(const struct pieces *pieces, struct arena *arena)
{
    size_t singles = 0;
    for (size_t i = 0; i + 1 < pieces->count; i++) {
        singles += is_single(&pieces->items[i], arena);
    }
    return singles > 0 && 2 * singles >= pieces->count - 1;
}

static bool is_ascending(const char *text)
{
    int last = 0;
    for (; *text != '\0'; text++) {
        if (isalpha((unsigned char)*text) && toupper((unsigned char)*text) <= last) {
            return false;
        }
        last = isalpha((unsigned char)*text) ? toupper((unsigned char)*text) : last;
    }
    return true;
}

/* Answers with a slip in them must not pass for a title, or every later answer would move up. */
static bool is_title(const struct cell *line, struct arena *arena)
{
    const char *text = line->text;
    struct cell first = {arena_copy(arena, text, strcspn(text, GAPS)), line->name};
    size_t options = 0;
    size_t others = 0;
    bool has_word = false;
    for (const char *at = text; *at != '\0'; at++) {
        options += strchr(LETTERS, *at) != NULL;
        others += strchr(LETTERS GAPS "-|/+", *at) == NULL;
        has_word |= isupper((unsigned char)at[0]) && islower((unsigned char)at[1]);
    }
    if (is_single(line, arena) || (others == 0 && options > 0)) {
        return false;
    }
    if (is_single(&first, arena) && !has_word && !cell_is_date(text)) {
        return false;
    }
    return has_word || options == 0 || options < OPTIONS_PER_SLIP * others;
}

static bool refuse_unclear(const struct cell *piece, struct error *error)
{
    return cell_refuse(piece, error,
                       "could be one question's answer or several; number the answers, like 1. A");
}

/* Whether every `step`th piece counts 1, 2, 3 and so on, as questions do. */
static bool are_counting(const struct pieces *pieces, size_t step)
{
    size_t i = 0;
    while (i < pieces->count && cell_question_number(pieces->items[i].text) == i / step + 1) {
        i += step;
    }
    return i == pieces->count && i > step;
}

static bool add_pieces(const struct pieces *pieces, const char *version, struct key_draft *draft,
                       struct error *error)
{
    if (are_counting(pieces, 1) || are_counting(pieces, 2)) {
        return cell_refuse(pieces->items, error,
                           "could be a question or an answer; write both, like 1,A");
    }
    for (size_t i = 0; i < pieces->count; i++) {
        const struct cell *piece = &pieces->items[i];
        const char *text = piece->text;
        if (is_number(text) != is_number(pieces->items[0].text) && strcmp(text, "-") != 0 &&
            strcmp(pieces->items[0].text, "-") != 0) {
            return cell_refuse(piece, error,
                               "makes a list of both numbers and letters; number the answers, "
                               "like 1. A");
        }
        if (!is_single(piece, draft->arena) && strpbrk(text, "|/") == NULL &&
            strcasestr(text, " or ") == NULL && strcasestr(text, " and ") == NULL) {
            size_t letters = 0;
            for (const char *at = text; *at != '\0'; at++) {
                letters += isalpha((unsigned char)*at) != 0;
            }
            if (text[strspn(text, LETTERS GAPS "+&")] != '\0') {
                return cell_refuse(piece, error, "isn't an answer; correct it or remove it");
            }
            if ((letters > PLAUSIBLE_MARKS && !is_ascending(text)) || text[0] == text[1]) {
                return refuse_unclear(piece, error);
            }
        }
        if (!key_draft_add_numbered(draft, version, i + 1, *piece, error)) {
            return false;
        }
        draft->rows[draft->count - 1].is_counted = true;
    }
    return true;
}

static bool add_letters(const struct pieces *groups, const char *version, struct key_draft *draft,
                        struct error *error)
{
    bool could_be_marks = groups->count > 1;
    size_t number = 0;
    for (size_t i = 0; i < groups->count; i++) {
        const struct cell *group = &groups->items[i];
        const char *text = group->text;
        could_be_marks &= strlen(text) <= PLAUSIBLE_MARKS && is_ascending(text);
        if (text[strspn(text, LETTERS "-")] != '\0') {
            return cell_refuse(group, error,
                               "isn't a run of answers, like ABDCE; correct it, or number the "
                               "answers, like 1. A");
        }
        /* "ABDCE-BBACD" has a dash between groups or a dropped question. */
        bool has_inner_dash = strlen(text) > (size_t)2 * USUAL_GROUP &&
                              strcspn(text, "-") % USUAL_GROUP == 0 &&
                              strchr(text + 1, '-') != NULL && text[strlen(text) - 1] != '-';
        if (has_inner_dash || (text[1] == '\0' && i + 1 < groups->count)) {
            return refuse_unclear(group, error);
        }
        for (; *text != '\0'; text++) {
            struct cell answer = {arena_copy(draft->arena, text, 1), group->name};
            if (!key_draft_add_numbered(draft, version, ++number, answer, error)) {
                return false;
            }
        }
    }
    return !could_be_marks || refuse_unclear(&groups->items[0], error);
}

bool key_letters_read(const struct cell *lines, size_t count, const char *version,
                      struct key_draft *draft, struct error *error)
{
    static const char *const CUTS[] = {"", ",;", GAPS};
    while (count > 0 && is_title(lines, draft->arena)) {
        lines++;
        count--;
    }
    struct pieces pieces = {0};
    bool good = true;
    bool are_answers = false;
    for (size_t i = 0; good && !are_answers && i < COUNT_OF(CUTS); i++) {
        good = cut(lines, count, CUTS[i], draft->arena, &pieces, error);
        are_answers = good && are_mostly_single(&pieces, draft->arena);
    }
    are_answers |= good && pieces.count == 1 && !is_number(pieces.items->text) &&
                   is_single(pieces.items, draft->arena);
    good = good && (are_answers ? add_pieces(&pieces, version, draft, error)
                                : add_letters(&pieces, version, draft, error));
    free(pieces.items);
    return good;
}
