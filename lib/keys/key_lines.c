#include "lib/keys/key_forms.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define OPTIONS "ABCDEFGHIJabcdefghij"

/* As "1,A,21,C" is. */
static bool has_pairs(const struct table *table, size_t row)
{
    size_t count = table->rows[row].count;
    bool has = count % 2 == 0;
    for (size_t i = 0; has && i < count; i += 2) {
        has = cell_question_number(table_cell(table, row, i)) > 0 &&
              isalpha((unsigned char)*table_cell(table, row, i + 1));
    }
    return has;
}

bool key_lines_are_pairs(const struct table *table)
{
    size_t row = 0;
    while (row < table->row_count && !has_pairs(table, row)) {
        row++;
    }
    /* Under other headings, the second pair is such as the points and a version. */
    const char *heading = table_cell(table, row - 1, 2);
    return row < table->row_count && table->rows[row].count > 2 &&
           cell_question_number(table_cell(table, row, 2)) > 1 &&
           (*heading == '\0' || strcmp(heading, table_cell(table, row - 1, 0)) == 0);
}

/* The row as it was typed, but for quotes and empty cells. */
static struct cell line_of(const struct table *table, size_t row, struct arena *arena)
{
    struct buffer text = {0};
    bool is_paired = has_pairs(table, row);
    for (size_t column = 0; column < table->rows[row].count; column++) {
        const char *cell = table_cell(table, row, column);
        if (*cell != '\0' && text.length > 0) {
            buffer_append_text(&text, is_paired && column % 2 == 1            ? ": "
                                      : table->separator == '|' && !is_paired ? "|"
                                                                              : ",");
        }
        /* Between two lone answers, an empty cell could be a missing one, and must be refused. */
        if (*cell == '\0' && strlen(table_cell(table, row, column - 1)) == 1 &&
            isalpha((unsigned char)*table_cell(table, row, column - 1)) &&
            isalpha((unsigned char)*table_cell(table, row, column + 1))) {
            buffer_append_text(&text, ",(empty)?");
        }
        for (; *cell != '\0'; cell++) {
            bool is_quoted_comma = *cell == ',' && table->separator != '\0' &&
                                   !isdigit((unsigned char)cell[1]) && table->rows[row].count > 1;
            buffer_append(&text, is_quoted_comma ? "+" : cell, 1);
        }
    }
    struct cell line = {arena_copy(arena, text.data, text.length), table_cell_name(table, row, 0)};
    snprintf(line.name.text, sizeof line.name.text, "line %zu", table->rows[row].line);
    buffer_free(&text);
    return line;
}

/* The length of the "1." or "Q1:" that starts `text` and the blanks after it; or 0. */
static size_t label_length(const char *text, size_t *number)
{
    size_t bracket = *text == '(';
    size_t length = cell_leading_question(text + bracket, number);
    if (length == 0) {
        return 0;
    }
    const char *end = text + bracket + length;
    const char *sign = end + strspn(end, " ");
    const char *rest = sign + strspn(sign, ".):=");
    if (rest == sign && *sign == '-' && sign[1] != '\0' && !isdigit((unsigned char)sign[1])) {
        rest++; /* "1 - A", but not "1 -" or "1 -5" */
    }
    /* "1.5" and "3 1 4" are answers, and "2024" may be a title. */
    bool is_number = isdigit((unsigned char)*rest) && (rest == sign || rest[-1] == '.');
    if (is_number || (bracket > 0 && *sign != ')') || *rest == ',' ||
        (rest == sign && *rest == '\0')) {
        return 0;
    }
    return (size_t)(rest - text) + strspn(rest, " ");
}

/* "1. A" is, but a title such as "2024 Midterm" or "7th grade" isn't. */
static bool is_numbered(const char *text)
{
    size_t number = 0;
    size_t length = label_length(text, &number);
    const char *answer = text + length;
    size_t letters = strcspn(answer, GAPS "|/+.)");
    bool has_sign = strcspn(text, ".):=") < length;
    return length > 0 && !cell_is_date(text) &&
           (has_sign || letters == 1 || (letters > 0 && strspn(answer, OPTIONS) >= letters));
}

/* Where the next question starts on a line that has several, or else the line's end. */
static const char *end_of_answer(const char *answer)
{
    const char *end = answer + strcspn(answer, GAPS);
    while (*end != '\0') {
        const char *word = end + strspn(end, GAPS);
        size_t number = 0;
        size_t length = label_length(word, &number);
        if (*word == '\0' || (length > 0 && word[length] != '\0' && is_numbered(word))) {
            break;
        }
        end = word + strcspn(word, GAPS);
    }
    return end;
}

static bool read_numbered(const struct cell *line, const char *version, struct key_draft *draft,
                          struct error *error)
{
    for (const char *rest = line->text; *rest != '\0'; rest += strspn(rest, GAPS)) {
        size_t number = 0;
        size_t length = label_length(rest, &number);
        if (length == 0) {
            return cell_refuse(line, error, "isn't a question's number and answer, like 1. A");
        }
        const char *answer = rest + length;
        rest = end_of_answer(answer);
        struct cell cell = {arena_copy(draft->arena, answer, (size_t)(rest - answer)), line->name};
        if (!key_draft_add_numbered(draft, version, number, cell, error)) {
            return false;
        }
    }
    return true;
}

/* Between numbered lines, words such as "Part two" are a heading. "B" or "l. B" is a slip. */
static bool is_heading(const char *text)
{
    size_t word = 0;
    while (isalpha((unsigned char)text[word]) || (unsigned char)text[word] > '~') {
        word++;
    }
    return (word >= 3 && strspn(text, OPTIONS) < word) || text[strspn(text, "-=_*")] == '\0' ||
           *text == '#';
}

static bool read_section(const struct cell *lines, size_t count, const char *version,
                         struct key_draft *draft, struct error *error)
{
    size_t first = 0;
    while (first < count && !is_numbered(lines[first].text)) {
        first++;
    }
    if (first == count) {
        return key_letters_read(lines, count, version, draft, error);
    }
    /* A first question with a spoilt number must not pass for a title. */
    size_t number = 0;
    label_length(lines[first].text, &number);
    for (size_t i = number == 2 && first > 0 ? first - 1 : first; i < count; i++) {
        if ((is_numbered(lines[i].text) || !is_heading(lines[i].text)) &&
            !read_numbered(&lines[i], version, draft, error)) {
            return false;
        }
    }
    return true;
}

/* Takes "Answers:" or "Version B:" off the line, and returns the version if there is one. */
static const char *take_label(struct cell *line, struct arena *arena)
{
    static const char *const PLAIN[] = {"key", "answer", "answers", "answer key", NULL};
    const char *version = cell_version(line->text, false, arena);
    if (version != NULL) {
        line->text = "";
        return version;
    }
    size_t length = strcspn(line->text, ":");
    length = line->text[length] == ':' ? length : strcspn(line->text, ",");
    const char *label = arena_copy(arena, line->text, length);
    bool is_letter = length == 1 && isalpha((unsigned char)*label) && line->text[1] == ':';
    version = cell_version(label, is_letter, arena);
    if (line->text[length] != '\0' && (version != NULL || cell_is_one_of(label, PLAIN))) {
        line->text += length + 1 + strspn(line->text + length + 1, GAPS);
    }
    return version;
}

/* Rewrites "6-8: ABD" as "6. A 7. B 8. D". */
static bool spell_out_range(struct cell *line, struct arena *arena, struct error *error)
{
    size_t first = 0;
    size_t last = 0;
    const char *rest = line->text + cell_leading_question(line->text, &first);
    if (first == 0 || *rest != '-' || cell_is_date(line->text)) {
        return true;
    }
    rest += 1 + cell_leading_question(rest + 1, &last);
    rest += strspn(rest, ".):" GAPS);
    if (last <= first || *rest == '\0' || rest[strspn(rest, OPTIONS "TFtf-" GAPS)] != '\0') {
        return true;
    }
    struct buffer text = {0};
    size_t next = first;
    for (; *rest != '\0' && next <= last; rest += 1 + strspn(rest + 1, GAPS)) {
        buffer_printf(&text, "%zu. %c ", next++, *rest);
    }
    bool fits = (*rest == '\0' && next > last) ||
                cell_refuse(line, error, "must have %zu answers", last - first + 1);
    line->text = arena_copy(arena, text.data, text.length);
    buffer_free(&text);
    return fits;
}

bool key_lines_read(const struct table *table, struct key_draft *draft, struct error *error)
{
    if (table->row_count > KEY_ROW_LIMIT) {
        return error_set(error, "a key can have at most %d lines", KEY_ROW_LIMIT);
    }
    struct cell *lines = ARENA_NEW(draft->arena, struct cell, table->row_count);
    size_t count = 0;
    const char *version = "";
    for (size_t row = 0; row < table->row_count; row++) {
        struct cell line = line_of(table, row, draft->arena);
        const char *next_version = take_label(&line, draft->arena);
        if (next_version != NULL) {
            if (!read_section(lines, count, version, draft, error)) {
                return false;
            }
            version = next_version;
            count = 0;
        }
        if (!spell_out_range(&line, draft->arena, error)) {
            return false;
        }
        if (line.text[0] != '\0') {
            lines[count++] = line;
        }
    }
    return read_section(lines, count, version, draft, error);
}
