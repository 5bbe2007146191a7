#include "lib/keys/marks.h"

#include "lib/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A run of these is several marks. One with any other letter is a word, such as "YES". */
#define OPTIONS "ABCDEFGHIJ"
#define JOINERS " +&,;|"

enum {
    ANSWER_LIMIT = 400 /* bytes: every alternative, with room to spare */
};

static int compare_letters(const void *one, const void *other)
{
    return *(const char *)one - *(const char *)other;
}

static bool has_repeat(const char *text)
{
    while (*text != '\0' && strchr(text + 1, *text) == NULL) {
        text++;
    }
    return *text != '\0';
}

void marks_sort(char *marks)
{
    if (marks[strspn(marks, OPTIONS)] == '\0' && !has_repeat(marks)) {
        qsort(marks, strlen(marks), 1, compare_letters);
    }
}

/* Overwrites each `word` with `sign` and spaces. */
static void replace_word(char *text, const char *word, char sign)
{
    for (char *at = strstr(text, word); at != NULL; at = strstr(at, word)) {
        memset(at, ' ', strlen(word));
        *at = sign;
    }
}

/* Gives a number a point for its comma, and takes off a spreadsheet's ".00". */
static bool tidy_number(char *text)
{
    char *start = text + (*text == '-');
    char *point = start + strspn(start, DIGITS);
    if ((*point != '.' && *point != ',') || !plaintext_is_digits(point + 1)) {
        return plaintext_is_digits(start);
    }
    *point = point > start && point[1 + strspn(point + 1, "0")] == '\0' ? '\0' : '.';
    return true;
}

/* Closes up "A + C", if every part is one letter, or every part one digit. */
static bool join_options(char *text)
{
    for (const char *at = text; *at != '\0'; at += 1 + strspn(at + 1, JOINERS)) {
        bool is_alike = isdigit((unsigned char)*text) ? isdigit((unsigned char)*at)
                                                      : isalpha((unsigned char)*at);
        if (!is_alike || (at[1] != '\0' && strchr(JOINERS, at[1]) == NULL)) {
            return false;
        }
    }
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at += 1 + strspn(at + 1, JOINERS)) {
        text[length++] = *at;
    }
    text[length] = '\0';
    qsort(text, length, 1, compare_letters);
    return true;
}

static bool refuse(const struct cell *cell, struct error *error)
{
    return cell_refuse(cell, error,
                       "isn't an answer; write B for one mark, AC for both, B|D for either, or - "
                       "to drop the question");
}

static bool add_marks(const struct cell *cell, char *text, struct alternatives *alternatives,
                      struct error *error)
{
    text = plaintext_trim(text, " (", " ).");
    if (*text == '\0' || alternatives->count == ALTERNATIVE_LIMIT) {
        return cell_refuse(cell, error, "must have 1 to %d answers, written like B|D",
                           ALTERNATIVE_LIMIT);
    }
    if (!tidy_number(text) && !join_options(text)) {
        /* A remark or a spreadsheet's "#REF!" would make a question that nobody can get right. */
        if (strpbrk(text, JOINERS "()[]?*!#=\"") != NULL) {
            return refuse(cell, error);
        }
        marks_sort(text);
    }
    alternatives->marks[alternatives->count++] = text;
    return true;
}

bool marks_read(const struct cell *cell, struct arena *arena, struct alternatives *alternatives,
                struct error *error)
{
    static const char *const DASHES[] = {"-", "--", "---", "\u2013", "\u2014", "\u2212", NULL};
    static const char *const REMARKS[] = {"n/a",     "tbd",  "all",     "any",  "bonus", "drop",
                                          "dropped", "omit", "omitted", "skip", NULL};
    alternatives->count = 0;
    size_t length = strlen(cell->text);
    if (cell_is_one_of(cell->text, DASHES)) {
        return true;
    }
    if (length > ANSWER_LIMIT || cell_is_one_of(cell->text, REMARKS)) {
        return refuse(cell, error);
    }
    if (cell_is_date(cell->text)) {
        return cell_refuse(cell, error, "is a date; format the column as text and enter it again");
    }
    char *text = cell_capitals(cell->text, length, arena);
    replace_word(text, " AND ", '+');
    if (length > 2 && text[0] == '[' && strchr(text, ']') == text + length - 1) {
        return add_marks(cell, plaintext_trim(text, "[", "]"), alternatives, error);
    }
    const char *slash = strchr(text, '/');
    if (slash != NULL && slash > text && isdigit((unsigned char)slash[-1])) {
        return cell_refuse(cell, error,
                           "could be a fraction or two answers; write [1/2] or 1|2 to say which");
    }
    replace_word(text, " OR ", '|');
    while (text != NULL) {
        if (!add_marks(cell, strsep(&text, "|/"), alternatives, error)) {
            return false;
        }
    }
    return true;
}

size_t marks_length(const char *marks)
{
    uint32_t code = 0;
    size_t length = text_character(marks, &code);
    return length > 0 ? length : 1;
}

char *marks_capitals(const char *text, struct arena *arena)
{
    char *copy = cell_capitals(text, strlen(text), arena);
    for (char *at = copy; *at != '\0'; at += marks_length(at)) {
        uint32_t code = 0;
        text_character(at, &code);
        if ((code >= L'α' && code <= L'ω') || (code >= L'а' && code <= L'я')) {
            code -= L'а' - L'А';
            at[0] = (char)(0xC0 | code >> 6);
            at[1] = (char)(0x80 | (code & 0x3F));
        }
    }
    return copy;
}

/* Those of the labels that the text has, in their order; or NULL if it has anything else. */
static const char *pick_labels(const char *text, const char *labels, struct arena *arena)
{
    text =
        text_equal(text, "TRUE") || text_equal(text, "FALSE") ? arena_copy(arena, text, 1) : text;
    size_t length = 0;
    for (const char *at = text; *at != '\0'; at++) {
        length += strchr(JOINERS, *at) == NULL;
    }
    char *picked = arena_new(arena, strlen(labels) + 1, 1);
    for (const char *label = labels; *label != '\0'; label += marks_length(label)) {
        if (memmem(text, strlen(text), label, marks_length(label)) != NULL) {
            strncat(picked, label, marks_length(label));
        }
    }
    return length > 0 && strlen(picked) == length ? picked : NULL;
}

static bool read_each(const struct cell *cell, const struct key_traits *traits, struct arena *arena,
                      struct alternatives *alternatives, struct error *error)
{
    bool is_number = traits->kind == QUESTION_NUMBER;
    char *text = marks_capitals(cell->text, arena);
    replace_word(text, " OR ", '|');
    for (alternatives->count = 0; text != NULL && alternatives->count < ALTERNATIVE_LIMIT;) {
        char *each = plaintext_trim(strsep(&text, is_number ? "|" : "|/"), " ", " ");
        double value = 0;
        if (is_number && !key_number(each, &value)) {
            return cell_refuse(cell, error, "isn't a number, such as 42 or -3.5");
        }
        char *comma = is_number ? strchr(each, ',') : NULL;
        if (comma != NULL) {
            *comma = '.';
        }
        const char *marks = is_number ? each : pick_labels(each, traits->labels, arena);
        if (marks == NULL) {
            return cell_refuse(cell, error, "isn't among its question's options, %s",
                               traits->labels);
        }
        alternatives->marks[alternatives->count++] = marks;
    }
    return text == NULL || cell_refuse(cell, error, "has over %d answers", ALTERNATIVE_LIMIT);
}

bool marks_read_for(const struct cell *cell, const struct key_traits *traits, struct arena *arena,
                    struct alternatives *alternatives, struct error *error)
{
    bool good = marks_read(cell, arena, alternatives, error);
    if (traits == NULL || (good && alternatives->count == 0)) {
        return good;
    }
    if (traits->kind == QUESTION_NUMBER || traits->labels != NULL) {
        return read_each(cell, traits, arena, alternatives, error);
    }
    for (size_t i = 0; good && traits->size > 0 && i < alternatives->count; i++) {
        const char *marks = alternatives->marks[i];
        good = marks[strspn(marks, OPTIONS)] != '\0' || strchr(marks, 'F') != NULL ||
               (size_t)(marks[strlen(marks) - 1] - 'A') < traits->size ||
               cell_refuse(cell, error, "isn't among its question's %zu options", traits->size);
    }
    return good;
}
