#include "lib/tables/roster_columns.h"

#include "lib/tables/header.h"
#include "lib/tables/student_number.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

#define ADVICE "head the column of student numbers \"Student ID\""
#define NAMES(...)                                                                                 \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

static const char *const NUMBER[] =
    NAMES("student id", "student number", "student no", "student nr", "student num", "student #",
          "student id number", "sis user id", "sis id", "id number", "id no", "id #", "sid",
          "org defined id", "external id", "roll number", "roll no", "registration number",
          "candidate number", "matriculation number", "matrikelnummer", "matrikelnr", "matrícula",
          "matricola", "numéro étudiant", "studentnummer");
/* Beside one of the above, these are a program's own keys, which no student knows. */
static const char *const KEY[] = NAMES("id", "user id", "zipgrade id");
/* These may as well head names, or a count of the rows. */
static const char *const VAGUE[] =
    NAMES("student", "number", "no", "nr", "#", "username", "login", "identifier");

static const char *const FULL_NAME[] = NAMES("full name", "student name");
static const char *const NAME[] = NAMES("name", "nom", "nombre", "nome", "naam");
static const char *const STUDENT[] = NAMES("student");
static const char *const FIRST_NAME[] =
    NAMES("first name", "first", "given name", "given names", "forename", "student first name",
          "vorname", "prénom", "voornaam");
static const char *const LAST_NAME[] =
    NAMES("last name", "last", "family name", "surname", "student last name", "nachname",
          "apellido", "apellidos", "cognome", "achternaam");

static const char *const CANVAS_LOGIN[] = NAMES("sis login id");
static const char *const *const CANVAS[] = NAMES(CANVAS_LOGIN);

static const char *const *const HEADINGS[] =
    NAMES(NUMBER, KEY, VAGUE, FULL_NAME, NAME, FIRST_NAME, LAST_NAME);

enum {
    LEAST_DIGITS = 3 /* fewer may head a question's column */
};

/* How likely a column is to have the numbers, until sheets show which does. */
enum rank {
    RANK_NONE,
    RANK_WORDS,
    RANK_USERNAMES,
    RANK_NUMBERS,
    RANK_SPOILT, /* a spreadsheet has rounded them, so they were long, and somebody must be told */
    RANK_KEY,
    RANK_NUMBER
};

/* What a column holds below the header. */
struct census {
    size_t column;
    size_t filled;
    size_t numbers;
    size_t digits; /* in the cells that are nothing else, but for a prefix */
    size_t spoilt;
    size_t addresses;
    size_t phrases;
    size_t repeats; /* in the cell below */
    enum rank rank;
};

static struct census *take_census(const struct table *table, size_t first_row, struct arena *arena)
{
    struct census *census = ARENA_NEW(arena, struct census, table->column_count);
    for (size_t row = first_row; row < table->row_count; row++) {
        for (size_t column = 0; column < table->rows[row].count; column++) {
            const char *text = table_cell(table, row, column);
            const char *core = student_number_core(text);
            census[column].column = column;
            census[column].filled += *text != '\0';
            census[column].numbers += student_number_is_likely(text);
            census[column].digits += plaintext_is_digits(core) ? strlen(core) : 0;
            census[column].spoilt += student_number_is_scientific(text);
            census[column].addresses += strchr(text, '@') != NULL;
            census[column].repeats += text_equal(text, table_cell(table, row + 1, column));
            census[column].phrases += strchr(text, ' ') != NULL;
        }
    }
    return census;
}

static bool is_most(size_t count, const struct census *census)
{
    return 2 * count > census->filled;
}

/* In a file with no header, somebody's name may happen to be a heading, as "Last" is. */
static size_t find_header(const struct table *table)
{
    size_t row = header_find_row(table, HEADINGS);
    if (row == TABLE_NONE || header_count_names(table, row, HEADINGS) > 1) {
        return row;
    }
    for (size_t column = 0; column < table->rows[row].count; column++) {
        if (strspn(table_cell(table, row, column), "0123456789") >= LEAST_DIGITS) {
            return TABLE_NONE;
        }
    }
    return row;
}

/* Or a header in words that we don't know: it has no number, or a word above a long one. */
static bool is_title(const struct table *table, size_t row)
{
    size_t count = table->rows[row].count;
    if (count == 1 && table->rows[table->row_count - 1].count > 1) {
        const char *text = table_cell(table, row, 0);
        return text[strspn(text, "0123456789")] != '\0';
    }
    bool has_number = false;
    for (size_t column = 0; column < count; column++) {
        const char *text = table_cell(table, row, column);
        if (row == 0 && *text != '\0' && strpbrk(text, "0123456789") == NULL &&
            strspn(table_cell(table, 1, column), "0123456789") >= LEAST_DIGITS) {
            return true;
        }
        has_number |= student_number_is_likely(text);
    }
    return !has_number;
}

static size_t find_first_row(const struct table *table, size_t header_row)
{
    if (header_row != TABLE_NONE) {
        return header_row + 1;
    }
    size_t row = 0;
    while (row < table->row_count && is_title(table, row)) {
        row++;
    }
    return row < table->row_count ? row : 0; /* usernames need have no digit */
}

static enum rank rank_of(const struct census *census, const char *heading, bool is_name)
{
    if (census->filled == 0 || is_name) {
        return RANK_NONE;
    }
    if (header_is_one_of(heading, NUMBER) || header_is_one_of(heading, KEY)) {
        return header_is_one_of(heading, NUMBER) ? RANK_NUMBER : RANK_KEY;
    }
    if (is_most(census->numbers, census)) {
        return census->spoilt > 0 ? RANK_SPOILT : RANK_NUMBERS;
    }
    bool has_usernames = header_is_one_of(heading, VAGUE) || is_most(census->addresses, census);
    return census->phrases > 0 ? RANK_NONE : has_usernames ? RANK_USERNAMES : RANK_WORDS;
}

static int compare_ranks(const void *one, const void *other)
{
    const struct census *a = one;
    const struct census *b = other;
    int order = (int)b->rank - (int)a->rank;
    order = order != 0 ? order : (a->digits < b->digits) - (a->digits > b->digits);
    return order != 0 ? order : (a->column > b->column) - (a->column < b->column);
}

static bool find_numbers(const struct table *table, const struct census *census,
                         struct arena *arena, struct roster_columns *columns, struct error *error)
{
    struct census *ranked = (void *)arena_copy(arena, census, table->column_count * sizeof *census);
    for (size_t i = 0; i < table->column_count; i++) {
        ranked[i].rank = rank_of(&census[i], table_cell(table, columns->header_row, i),
                                 i == columns->name[0] || i == columns->name[1]);
    }
    qsort(ranked, table->column_count, sizeof *ranked, compare_ranks);
    if (ranked->rank == RANK_NONE ||
        (ranked->rank == RANK_WORDS && columns->name[0] != TABLE_NONE)) {
        return error_set(error, "no column has student numbers; " ADVICE);
    }
    columns->numbers = ARENA_NEW(arena, size_t, table->column_count);
    while (columns->number_count < table->column_count &&
           ranked[columns->number_count].rank == ranked->rank) {
        columns->numbers[columns->number_count] = ranked[columns->number_count].column;
        columns->number_count++;
    }
    columns->is_headed = ranked->rank >= RANK_KEY && columns->number_count == 1;
    columns->has_digits = is_most(ranked->numbers, ranked) || ranked->rank >= RANK_KEY;
    size_t row = columns->header_row != TABLE_NONE ? columns->header_row : columns->first_row;
    const char *heading = table_cell(table, columns->header_row, ranked->column);
    if (columns->number_count > 1) {
        columns->ambiguity = arena_format(
            arena, "the student numbers could be in the column of %s or that of %s; " ADVICE,
            table_cell_name(table, row, columns->numbers[0]).text,
            table_cell_name(table, row, columns->numbers[1]).text);
    } else if (!columns->is_headed && *heading != '\0' && !header_is_one_of(heading, VAGUE)) {
        columns->ambiguity = "no column is sure to have the student numbers; " ADVICE;
    }
    return true;
}

/* The first column of words, and the next too if that is only one part of a name. */
static void guess_name(const struct table *table, const struct census *census,
                       struct roster_columns *columns)
{
    size_t parts = 0;
    for (size_t i = 0; i < table->column_count && parts < 2; i++) {
        bool is_group =
            columns->header_row != TABLE_NONE && 3 * census[i].repeats > census[i].filled;
        if (i != columns->numbers[0] && census[i].filled > 0 && !is_group &&
            !is_most(census[i].addresses + census[i].numbers, &census[i])) {
            columns->name[parts++] = i;
            parts += is_most(census[i].phrases, &census[i]);
        }
    }
}

static bool find_name(const struct table *table, const struct census *census,
                      struct roster_columns *columns, struct error *error)
{
    size_t row = columns->header_row;
    size_t *parts = columns->name;
    size_t full = TABLE_NONE;
    size_t name = TABLE_NONE;
    size_t student = TABLE_NONE;
    if (!header_find_column(table, row, FIRST_NAME, &parts[0], error) ||
        !header_find_column(table, row, LAST_NAME, &parts[1], error) ||
        !header_find_column(table, row, FULL_NAME, &full, error) ||
        !header_find_column(table, row, NAME, &name, error) ||
        !header_find_column(table, row, STUDENT, &student, error)) {
        return false;
    }
    if (name == TABLE_NONE && student != TABLE_NONE && table->column_count > 1 &&
        !is_most(census[student].numbers, &census[student])) {
        name = student;
    }
    columns->is_like_canvas = (student != TABLE_NONE && name == student) ||
                              header_count_names(table, row != TABLE_NONE ? row : 0, CANVAS) > 0;
    /* Beside just one part, "Name" is the other. */
    if (full != TABLE_NONE) {
        parts[0] = full;
        parts[1] = TABLE_NONE;
    } else if (parts[0] == TABLE_NONE) {
        parts[0] = name;
    } else if (parts[1] == TABLE_NONE) {
        parts[1] = name;
    }
    return true;
}

bool roster_columns_find(const struct table *table, struct arena *arena,
                         struct roster_columns *columns, struct error *error)
{
    size_t header_row = find_header(table);
    *columns = (struct roster_columns){header_row, find_first_row(table, header_row),
                                       .name = {TABLE_NONE, TABLE_NONE}};
    if (columns->first_row >= table->row_count) {
        return error_set(error, "the roster has no students");
    }
    const struct census *census = take_census(table, columns->first_row, arena);
    if (!find_name(table, census, columns, error) ||
        !find_numbers(table, census, arena, columns, error)) {
        return false;
    }
    if (columns->name[0] == TABLE_NONE && columns->name[1] == TABLE_NONE) {
        guess_name(table, census, columns);
    }
    /* One whose words we don't know. */
    if (header_row == TABLE_NONE && columns->first_row > 0 &&
        table->rows[columns->first_row - 1].count == table->column_count) {
        columns->header_row = columns->first_row - 1;
    }
    return true;
}
