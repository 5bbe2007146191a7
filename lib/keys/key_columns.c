/* Works out what a key's columns are, from its header or else from what they hold. */
#include "lib/keys/key_forms.h"

#include "lib/keys/marks.h"
#include "lib/tables/header.h"

#include <ctype.h>
#include <string.h>

/* Beside one of these, a column called "Question" has the wording. */
static const char *const NUMBERS[] = {"question number",
                                      "question no",
                                      "question #",
                                      "question id",
                                      "q#",
                                      "q no",
                                      "item #",
                                      "item number",
                                      "item no",
                                      "number",
                                      "num",
                                      "no",
                                      "nr",
                                      "#",
                                      NULL};
static const char *const QUESTIONS[] = {"question", "questions", "q",        "item",  "problem",
                                        "frage",    "aufgabe",   "pregunta", "vraag", NULL};
static const char *const IDS[] = {"id", "label", "field", NULL};
static const char *const ANSWERS[] = {"answer",
                                      "answers",
                                      "ans",
                                      "correct",
                                      "correct answer",
                                      "correct answers",
                                      "right answer",
                                      "correct option",
                                      "correct response",
                                      "response",
                                      "response/mapping",
                                      "solution",
                                      "expected",
                                      "antwort",
                                      "lösung",
                                      "respuesta",
                                      "réponse",
                                      "antwoord",
                                      NULL};
/* The answers, unless another column has those: then it is ZipGrade's name for the version. */
static const char *const KEYS[] = {"key", "answer key", "key letter", "key version", NULL};
static const char *const POINTS[] = {
    "points",     "point",  "pts",    "point value", "points possible",
    "max points", "score",  "marks",  "mark",        "weight",
    "value",      "credit", "punkte", "puntos",      "punten",
    "pontos",     "punti",  "punkty", "puan",        "Баллы",
    "баллы",      "Балл",   "Бали",   "Μονάδες",     "分值",
    "配点",       "배점",   NULL};
static const char *const PENALTIES[] = {
    "penalty",         "penalties", "penalty points", "deduction", "negative", "negative marks",
    "negative points", "minus",     "wrong",          "incorrect", "abzug",    NULL};
const char *const KEY_VERSION_NAMES[] = {
    "version",      "ver",          "form",    "test form", "test form code", "form code",
    "test version", "exam version", "variant", "set",       "versión",        NULL};
static const char *const *const ALL_NAMES[] = {
    NUMBERS,           QUESTIONS,       IDS, ANSWERS, KEYS, POINTS, PENALTIES,
    KEY_VERSION_NAMES, KEY_TRAIT_NAMES, NULL};

bool key_columns_has_role(const struct key_columns *columns, size_t column)
{
    bool has = column == columns->question || column == columns->points ||
               column == columns->penalty || column == columns->version;
    for (size_t i = 0; i < TRAIT_COUNT; i++) {
        has |= column == columns->traits[i];
    }
    return has;
}

const char *key_columns_version(const struct table *table, size_t header_row, size_t column,
                                struct arena *arena)
{
    const char *text = table_cell(table, header_row, column);
    bool is_letter = isalpha((unsigned char)text[0]) && text[1] == '\0';
    return cell_version(text, is_letter && !header_is_one_of(text, QUESTIONS), arena);
}

static size_t count_versions(const struct table *table, size_t row, struct arena *arena)
{
    size_t count = 0;
    for (size_t column = 0; column < table->rows[row].count; column++) {
        count += key_columns_version(table, row, column, arena) != NULL;
    }
    return count;
}

static size_t first_filled(const struct table *table, size_t row)
{
    size_t column = 0;
    while (table_cell(table, row, column)[0] == '\0') {
        column++;
    }
    return column;
}

static bool is_zipgrade_row(const struct table *table, size_t row)
{
    const char *key = table_cell(table, row, 0);
    bool has_letter = isalpha((unsigned char)key[0]) && key[1] == '\0';
    bool has_no_letter = key[0] == '\0' && table->rows[row].count > 3;
    return (has_letter || has_no_letter) && cell_question_number(table_cell(table, row, 1)) > 0 &&
           table->rows[row].count > 2;
}

/* Two names make a header, and so do versions above numbered rows. One name may be a title. */
static size_t find_header(const struct table *table, struct arena *arena)
{
    for (size_t row = 0; row < table->row_count && row < HEADER_SEARCH_ROWS; row++) {
        size_t start = first_filled(table, row);
        const char *first = table_cell(table, row, start);
        if (cell_question_number(first) > 0 || is_zipgrade_row(table, row)) {
            break;
        }
        size_t names = header_count_names(table, row, ALL_NAMES);
        size_t versions = count_versions(table, row, arena);
        bool labels_version = versions == 1 && !header_is_one_of(first, QUESTIONS) &&
                              !header_is_one_of(first, NUMBERS);
        bool is_above_numbers =
            row + 1 < table->row_count &&
            cell_question_number(table_cell(table, row + 1, first_filled(table, row + 1))) > 0;
        if (names >= 2 || (versions > 0 && !labels_version && is_above_numbers) ||
            (versions > 1 &&
             (header_is_one_of(first, QUESTIONS) ||
              (versions == table->rows[row].count && cell_version(first, false, arena) != NULL)))) {
            return row;
        }
    }
    return TABLE_NONE;
}

static bool find_by_names(const struct table *table, struct key_columns *columns,
                          struct error *error)
{
    size_t row = columns->header_row;
    size_t key = TABLE_NONE;
    if (!header_find_column(table, row, NUMBERS, &columns->question, error) ||
        (columns->question == TABLE_NONE &&
         !header_find_column(table, row, QUESTIONS, &columns->question, error)) ||
        (columns->question == TABLE_NONE &&
         !header_find_column(table, row, IDS, &columns->question, error)) ||
        !header_find_column(table, row, ANSWERS, &columns->answer, error) ||
        !header_find_column(table, row, KEYS, &key, error) ||
        !header_find_column(table, row, POINTS, &columns->points, error) ||
        !header_find_column(table, row, PENALTIES, &columns->penalty, error) ||
        !header_find_column(table, row, KEY_VERSION_NAMES, &columns->version, error)) {
        return false;
    }
    if (columns->answer == TABLE_NONE) {
        columns->answer = key;
    } else if (key != TABLE_NONE && columns->version == TABLE_NONE) {
        columns->version = key;
        columns->is_zipgrade = true;
    }
    columns->first_row = row + 1;
    key_traits_find(table, columns);
    return true;
}

static bool read_header(const struct table *table, struct arena *arena, struct key_columns *columns,
                        struct error *error)
{
    if (!find_by_names(table, columns, error)) {
        return false;
    }
    size_t row = columns->header_row;
    /* The questions' column may have a name that we don't know, or none. */
    if (columns->question == TABLE_NONE && row + 1 < table->row_count) {
        size_t first = first_filled(table, row + 1);
        if (!header_is_one_of(table_cell(table, row, first), KEYS) && first != columns->answer &&
            !key_columns_has_role(columns, first) &&
            key_columns_version(table, row, first, arena) == NULL) {
            columns->question = first;
        }
    }
    if (columns->answer != TABLE_NONE || count_versions(table, row, arena) > 0) {
        return true;
    }
    /* So may the answers', which follows it. */
    size_t next = columns->answer = columns->question + 1;
    if (next > 0 && next < table->rows[row].count && !key_columns_has_role(columns, next)) {
        return true;
    }
    columns->answer = table->column_count; /* written questions need none */
    return columns->traits[TRAIT_KIND] != TABLE_NONE ||
           error_set(error, "the header, in row %zu, has no column called \"answer\"",
                     table->rows[row].number);
}

/* In words that we don't know, a column of numbers beside the answers could be their points. */
static bool read_foreign_header(const struct table *table, struct arena *arena,
                                struct key_columns *columns, struct error *error)
{
    size_t row = columns->header_row;
    bool good = read_header(table, arena, columns, error);
    for (size_t i = 0; good && columns->points == TABLE_NONE && i < table->column_count; i++) {
        good = i == columns->answer || key_columns_has_role(columns, i) ||
               !isdigit((unsigned char)*table_cell(table, row + 1, i)) ||
               error_set(error,
                         "row %zu looks like a header, with names that aren't known; use question, "
                         "answer, points, penalty and version",
                         table->rows[row].number);
    }
    return good;
}

/* A template's own label, beside something that can only be an answer. */
static bool is_labelled_row(const struct table *table, size_t row, bool takes_numbers,
                            struct arena *arena)
{
    size_t column = first_filled(table, row);
    const char *label = table_cell(table, row, column);
    struct cell answer = cell_at(table, row, column + 1);
    struct alternatives alternatives;
    struct error unused;
    if (strpbrk(label, " :|/+") != NULL || label[1] == '\0' ||
        label[strspn(label, "ABCDEFGHIJTabcdefghijt-")] == '\0' ||
        header_is_one_of(label, KEY_VERSION_NAMES) || header_is_one_of(label, ANSWERS) ||
        header_is_one_of(label, KEYS) || !marks_read(&answer, arena, &alternatives, &unused)) {
        return false;
    }
    const char *marks = alternatives.count > 0 ? alternatives.marks[0] : "-";
    if (marks[strspn(marks, DIGITS "-.")] == '\0' && strcmp(marks, "-") != 0) {
        return takes_numbers;
    }
    return marks[1] == '\0' || marks[strspn(marks, "ABCDEFGHIJ")] == '\0';
}

static size_t find_first_row(const struct table *table, struct arena *arena)
{
    size_t limit = table->row_count < HEADER_SEARCH_ROWS ? table->row_count : HEADER_SEARCH_ROWS;
    size_t first = TABLE_NONE;
    for (size_t row = 0; row < limit && first == TABLE_NONE; row++) {
        size_t column = first_filled(table, row);
        if (is_zipgrade_row(table, row) ||
            (cell_question_number(table_cell(table, row, column)) > 0 &&
             (table->rows[row].count > column + 1 ||
              cell_question_number(table_cell(table, row + 1, column)) > 0))) {
            first = row;
        }
    }
    /* Above numbered rows, "Biology,2024" is a title. */
    for (size_t row = 0; row < limit && row < first; row++) {
        if (is_labelled_row(table, row, first == TABLE_NONE, arena)) {
            return row;
        }
    }
    return first;
}

static bool read_by_position(const struct table *table, struct arena *arena,
                             struct key_columns *columns, struct error *error)
{
    size_t first = columns->first_row = find_first_row(table, arena);
    if (first == TABLE_NONE) {
        return true;
    }
    for (size_t row = first; row < table->row_count; row++) {
        columns->is_zipgrade |= is_zipgrade_row(table, row);
    }
    columns->question = columns->is_zipgrade ? 1 : first_filled(table, first);
    columns->answer = columns->question + 1;
    columns->points = columns->question + 2;
    columns->penalty = columns->is_zipgrade ? TABLE_NONE : columns->question + 3;
    columns->version = columns->is_zipgrade ? 0 : columns->question + 4;
    /* A first question with a spoilt number must not pass for a title. */
    if (first > 0 && cell_question_number(table_cell(table, first, columns->question)) == 2 &&
        table_cell(table, first - 1, columns->answer)[0] != '\0') {
        struct cell cell = cell_at(table, first - 1, columns->question);
        return cell_refuse(&cell, error, "is above question 2; number it 1, or remove the row");
    }
    if (first > 0 && table->rows[first - 1].count == table->column_count &&
        table->column_count > columns->points &&
        table_cell(table, first - 1, columns->answer)[0] != '\0' &&
        (!columns->is_zipgrade || table_cell(table, first - 1, 0)[0] == '\0')) {
        columns->header_row = first - 1;
        columns->is_zipgrade = false;
        return read_foreign_header(table, arena, columns, error);
    }
    return true;
}

bool key_columns_find(const struct table *table, struct arena *arena, struct key_columns *columns,
                      struct error *error)
{
    if (table->column_count < 2) {
        return true;
    }
    columns->header_row = find_header(table, arena);
    return columns->header_row != TABLE_NONE ? read_header(table, arena, columns, error)
                                             : read_by_position(table, arena, columns, error);
}
