#include "lib/tables/roster_columns.h"

#include "lib/memory.h"
#include "lib/tables/header.h"
#include "lib/tables/student_number.h"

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

static const char *const *const HEADINGS[] =
    NAMES(NUMBER, KEY, VAGUE, FULL_NAME, NAME, FIRST_NAME, LAST_NAME);

enum {
    LEAST_DIGITS = 3 /* fewer may head a question's column */
};

/* What a column holds below the header. */
struct census {
    size_t filled;
    size_t numbers;
    size_t addresses;
};

static struct census *take_census(const struct table *table, size_t first_row)
{
    struct census *census = memory_new(table->column_count, sizeof *census);
    for (size_t row = first_row; row < table->row_count; row++) {
        for (size_t column = 0; column < table->rows[row].count; column++) {
            const char *text = table_cell(table, row, column);
            census[column].filled += *text != '\0';
            census[column].numbers += student_number_is_likely(text);
            census[column].addresses += strchr(text, '@') != NULL;
        }
    }
    return census;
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

/* Or a header in words that we don't know. */
static bool is_title(const struct table *table, size_t row)
{
    size_t count = table->rows[row].count;
    if (count == 1 && table->rows[table->row_count - 1].count > 1) {
        const char *text = table_cell(table, row, 0);
        return text[strspn(text, "0123456789")] != '\0';
    }
    for (size_t column = 0; column < count; column++) {
        if (student_number_is_likely(table_cell(table, row, column))) {
            return false;
        }
    }
    return true;
}

static size_t find_first_row(const struct table *table, size_t header_row)
{
    if (header_row != TABLE_NONE) {
        return header_row + 1;
    }
    size_t row = 0;
    while (row + 1 < table->row_count && is_title(table, row)) {
        row++;
    }
    return row;
}

/* Among the columns with one of `names` that aren't empty; without names, those of numbers. */
static bool choose_number(const struct table *table, const struct census *census,
                          const char *const *names, struct roster_columns *columns,
                          struct error *error)
{
    size_t row = columns->header_row != TABLE_NONE ? columns->header_row : columns->first_row;
    for (size_t i = 0; i < table->column_count; i++) {
        bool fits = names != NULL
                        ? census[i].filled > 0 && header_is_one_of(table_cell(table, row, i), names)
                        : 2 * census[i].numbers > census[i].filled;
        if (fits && columns->number != TABLE_NONE) {
            return error_set(error,
                             "the student numbers could be in the column of %s or that of %s; "
                             "head one \"Student ID\", and remove or rename the other",
                             table_cell_name(table, row, columns->number).text,
                             table_cell_name(table, row, i).text);
        }
        columns->number = fits ? i : columns->number;
    }
    return true;
}

static bool find_number(const struct table *table, const struct census *census,
                        struct roster_columns *columns, struct error *error)
{
    size_t header = columns->header_row;
    if (header != TABLE_NONE &&
        (!choose_number(table, census, NUMBER, columns, error) ||
         (columns->number == TABLE_NONE && !choose_number(table, census, KEY, columns, error)))) {
        return false;
    }
    if (columns->number != TABLE_NONE) {
        return true;
    }
    if (!choose_number(table, census, NULL, columns, error)) {
        return false;
    }
    const char *heading = table_cell(table, header, columns->number);
    if (columns->number == TABLE_NONE || (*heading != '\0' && !header_is_one_of(heading, VAGUE))) {
        return error_set(error, "no column has student numbers; " ADVICE);
    }
    return true;
}

static void guess_name(const struct table *table, const struct census *census,
                       struct roster_columns *columns)
{
    size_t parts = 0;
    for (size_t i = 0; i < table->column_count && parts < 2; i++) {
        if (i != columns->number && census[i].filled > 2 * census[i].addresses) {
            columns->name[parts++] = i;
        }
    }
}

static bool find_name(const struct table *table, struct roster_columns *columns,
                      struct error *error)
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
    if (name == TABLE_NONE && student != columns->number) {
        name = student;
    }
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

bool roster_columns_find(const struct table *table, struct roster_columns *columns,
                         struct error *error)
{
    size_t header_row = find_header(table);
    *columns = (struct roster_columns){
        header_row, find_first_row(table, header_row), TABLE_NONE, {TABLE_NONE, TABLE_NONE}};
    if (columns->first_row >= table->row_count) {
        return error_set(error, "the roster has no students");
    }
    struct census *census = take_census(table, columns->first_row);
    bool found = find_number(table, census, columns, error) && find_name(table, columns, error);
    if (found && header_row == TABLE_NONE) {
        guess_name(table, census, columns);
    }
    free(census);
    return found;
}
