#include "lib/tables/roster.h"

#include "lib/tables/header.h"
#include "lib/tables/roster_columns.h"
#include "lib/tables/student_number.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const SUMMARIES[] = {"points possible", "total", "average", NULL};
static const char *const TEST_STUDENT[] = {"student, test", "test student", NULL};
static const char *const CANVAS_NAME[] = {"student", NULL};

/* Punctuation alone, such as a rule or a dash, says no more than an empty cell. */
static bool is_blank(const char *text)
{
    static const char *const NOTHING[] = {"", NULL};
    return header_is_one_of(text, NOTHING);
}

/* Exports have rows of other things: Canvas's has its posting policies, points and test student. */
static bool is_student(const struct table *table, const struct roster_columns *columns, size_t row)
{
    const char *number = table_cell(table, row, columns->number);
    const char *name = table_cell(table, row, columns->name[0]);
    if (header_is_one_of(table_cell(table, row, 0), SUMMARIES)) {
        return false;
    }
    if (is_blank(number)) {
        return !(is_blank(name) && is_blank(table_cell(table, row, columns->name[1]))) &&
               !header_is_one_of(name, TEST_STUDENT);
    }
    bool repeats_header =
        text_equal(number, table_cell(table, columns->header_row, columns->number));
    return !repeats_header &&
           !(header_is_one_of(name, TEST_STUDENT) &&
             header_is_one_of(table_cell(table, columns->header_row, columns->name[0]),
                              CANVAS_NAME));
}

static bool add_student(struct roster *roster, const struct roster_columns *columns, size_t row,
                        struct arena *arena, struct error *error)
{
    const struct table *table = &roster->table;
    const char *cell = table_cell(table, row, columns->number);
    if (is_blank(cell)) {
        return error_set(error, "%s has no student number; enter one or remove the row",
                         table_cell_name(table, row, columns->number).text);
    }
    const char *first = table_cell(table, row, columns->name[0]);
    const char *last = table_cell(table, row, columns->name[1]);
    struct student *student = &roster->students[roster->count++];
    student->number = arena_copy(arena, cell, strlen(cell));
    student->name = plaintext_trim(arena_format(arena, "%s %s", first, last), " ", " ");
    student->row = row;
    const char *flaw = student_number_clean(student->number);
    if (columns->header_row != TABLE_NONE && !student_number_is_likely(cell) &&
        table->rows[row].count > table->rows[columns->header_row].count) {
        flaw = "is in a row with more cells than the header; put quotes around a name with a comma";
    }
    if (!student_number_is_likely(cell) && *student->name == '\0' &&
        columns->name[0] != TABLE_NONE) {
        flaw = "has neither a digit nor a name beside it; correct it or remove the row";
    }
    return flaw == NULL ||
           error_set(error, "%s (\"%.*s\") %s", table_cell_name(table, row, columns->number).text,
                     error_excerpt(cell), cell, flaw);
}

static const struct student *student_at(const void *entry)
{
    return *(const struct student *const *)entry;
}

static int compare_entries(const void *one, const void *other)
{
    const struct student *a = student_at(one);
    const struct student *b = student_at(other);
    int order = student_number_compare(a->number, b->number);
    return order != 0 ? order : (a->row > b->row) - (a->row < b->row);
}

void roster_index(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        roster->by_number[i] = &roster->students[i];
    }
    qsort(roster->by_number, roster->count, sizeof(struct student *), compare_entries);
}

static bool check_repeats(const struct roster *roster, struct error *error)
{
    for (size_t i = 1; i < roster->count; i++) {
        const struct student *earlier = roster->by_number[i - 1];
        const struct student *later = roster->by_number[i];
        if (student_number_compare(earlier->number, later->number) == 0) {
            const struct table *table = &roster->table;
            return error_set(error, "%s repeats the student number %.*s of %s",
                             table_cell_name(table, later->row, roster->number_column).text,
                             error_excerpt(later->number), later->number,
                             table_cell_name(table, earlier->row, roster->number_column).text);
        }
    }
    return true;
}

static bool fill(struct roster *roster, struct arena *arena, struct error *error)
{
    const struct table *table = &roster->table;
    struct roster_columns columns;
    if (!roster_columns_find(table, &columns, error)) {
        return false;
    }
    roster->header_row = columns.header_row;
    roster->number_column = columns.number;
    roster->students = ARENA_NEW(arena, struct student, table->row_count);
    roster->by_number = ARENA_NEW(arena, const struct student *, table->row_count);
    for (size_t row = columns.first_row; row < table->row_count; row++) {
        if (is_student(table, &columns, row) && !add_student(roster, &columns, row, arena, error)) {
            return false;
        }
    }
    roster_index(roster);
    return roster->count > 0 ? check_repeats(roster, error)
                             : error_set(error, "the roster has no students");
}

bool roster_read(const void *bytes, size_t length, struct arena *arena, struct roster *roster,
                 struct error *error)
{
    *roster = (struct roster){0};
    if (!table_read(bytes, length, arena, &roster->table, error) || !fill(roster, arena, error)) {
        *roster = (struct roster){0};
        return false;
    }
    return true;
}

static int compare_exactly(const void *number, const void *entry)
{
    return student_number_compare(number, student_at(entry)->number);
}

static int compare_loosely(const void *number, const void *entry)
{
    return student_number_compare_loosely(number, student_at(entry)->number);
}

const struct student *roster_find(const struct roster *roster, const char *number)
{
    const struct student **first = roster->by_number;
    const struct student **found =
        bsearch(number, first, roster->count, sizeof(struct student *), compare_exactly);
    if (found != NULL) {
        return *found;
    }
    found = bsearch(number, first, roster->count, sizeof(struct student *), compare_loosely);
    if (found == NULL || *number == '\0' ||
        (found > first && compare_loosely(number, found - 1) == 0) ||
        (found + 1 < first + roster->count && compare_loosely(number, found + 1) == 0)) {
        return NULL;
    }
    return *found;
}
