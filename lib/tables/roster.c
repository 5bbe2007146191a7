#include "lib/tables/roster.h"

#include "lib/tables/header.h"
#include "lib/tables/roster_columns.h"
#include "lib/tables/student_number.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

static const char *const SUMMARIES[] = {"points possible", "total", "average", NULL};
static const char *const TEST_STUDENT[] = {"student, test", "test student", NULL};

/* Punctuation alone, such as a rule or a dash, says no more than an empty cell. */
static bool is_blank(const char *text)
{
    static const char *const NOTHING[] = {"", "n/a", "none", "null", NULL};
    return header_is_one_of(text, NOTHING);
}

/* Exports have rows of other things: Canvas's has its posting policies, points and test student. */
static bool is_person(const struct table *table, const struct roster_columns *columns, size_t row,
                      const char *name)
{
    const char *number = table_cell(table, row, columns->numbers[0]);
    if (header_is_one_of(table_cell(table, row, 0), SUMMARIES) ||
        (header_is_one_of(name, TEST_STUDENT) && (is_blank(number) || columns->is_like_canvas))) {
        return false;
    }
    return is_blank(number)
               ? !is_blank(name)
               : !text_equal(number, table_cell(table, columns->header_row, columns->numbers[0]));
}

static bool list_people(struct roster *roster, const struct roster_columns *columns,
                        struct arena *arena, struct error *error)
{
    const struct table *table = &roster->table;
    roster->people = ARENA_NEW(arena, struct person, table->row_count);
    for (size_t row = columns->first_row; row < table->row_count; row++) {
        const char *number = table_cell(table, row, columns->numbers[0]);
        const char *name =
            plaintext_trim(arena_format(arena, "%s %s", table_cell(table, row, columns->name[0]),
                                        table_cell(table, row, columns->name[1])),
                           " ", " ");
        if (!is_person(table, columns, row, name)) {
            continue;
        }
        const char *flaw = NULL;
        if (*name == '#' && strchr(name, '!') != NULL) {
            flaw = "has a spreadsheet's error for a name; correct it, and save it again";
        } else if (is_blank(number) || student_number_is_likely(number) || !columns->has_digits) {
            flaw = NULL;
        } else if (columns->header_row != TABLE_NONE &&
                   table->rows[row].count > table->rows[columns->header_row].count) {
            flaw = "is in a row with more cells than the header; put quotes around a name with a "
                   "comma";
        } else if (*name == '\0' && columns->name[0] != TABLE_NONE) {
            flaw = "has neither a digit nor a name beside it; correct it or remove the row";
        }
        if (flaw != NULL) {
            return error_set(error, "%s (\"%.*s\") %s",
                             table_cell_name(table, row, columns->numbers[0]).text,
                             error_excerpt(number), number, flaw);
        }
        roster->people[roster->person_count++] = (struct person){name, row};
    }
    return true;
}

/* Returns NULL, or what is wrong with the cell. */
static const char *clean_number(const char *cell, struct arena *arena, const char **number)
{
    /* Brightspace puts "#" before each, and a spreadsheet's errors have more signs than that. */
    bool is_marked = *cell == '#' && strpbrk(cell + 1, "#!/?") == NULL;
    char *copy = arena_copy_text(arena, is_blank(cell) && *cell != '#' ? "" : cell + is_marked);
    const char *flaw = student_number_clean(copy);
    *number = flaw == NULL ? copy : "";
    return flaw;
}

const char *roster_number_of(const struct roster *roster, const struct person *person,
                             struct arena *arena)
{
    const char *number = NULL;
    clean_number(table_cell(&roster->table, person->row, roster->number_column), arena, &number);
    return number;
}

static const struct student *student_at(const void *entry)
{
    return *(const struct student *const *)entry;
}

static int compare_cores(const void *number, const void *entry)
{
    return student_number_compare_loosely(student_number_core(number),
                                          student_number_core(student_at(entry)->number));
}

static int compare_entries(const void *one, const void *other)
{
    const struct student *a = student_at(one);
    const struct student *b = student_at(other);
    int order = compare_cores(a->number, other);
    order = order != 0 ? order : strcasecmp(a->number, b->number);
    return order != 0 ? order : (a > b) - (a < b);
}

static void sort(struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++) {
        roster->by_number[i] = &roster->students[i];
    }
    qsort(roster->by_number, roster->count, sizeof(struct student *), compare_entries);
}

void roster_index(struct roster *roster, struct arena *arena, struct student clash[2])
{
    roster->by_number = ARENA_NEW(arena, const struct student *, roster->count);
    sort(roster);
    const struct student *first = NULL;
    for (size_t i = 0; i < roster->count; i++) {
        struct student *each = &roster->students[roster->by_number[i] - roster->students];
        if (first == NULL || strcasecmp(first->number, each->number) != 0) {
            first = each;
            continue;
        }
        if (strcasecmp(first->name, each->name) != 0) {
            clash[0] = *first;
            clash[1] = *each;
        }
        each->number = NULL;
    }
    size_t all = roster->count;
    roster->count = 0;
    for (size_t i = 0; i < all; i++) {
        roster->students[roster->count] = roster->students[i];
        roster->count += roster->students[i].number != NULL;
    }
    if (roster->count < all) {
        sort(roster);
    }
}

bool roster_number(struct roster *roster, size_t column, struct arena *arena, struct error *error)
{
    const struct table *table = &roster->table;
    bool good = true;
    roster->number_column = column;
    roster->students = ARENA_NEW(arena, struct student, roster->person_count);
    roster->count = 0;
    for (const struct person *each = roster->people; each < roster->people + roster->person_count;
         each++) {
        const char *cell = table_cell(table, each->row, column);
        struct student student = {.name = each->name, .row = each->row};
        const char *flaw = clean_number(cell, arena, &student.number);
        if (flaw != NULL && good) {
            good =
                error_set(error, "%s (\"%.*s\") %s", table_cell_name(table, each->row, column).text,
                          error_excerpt(cell), cell, flaw);
        }
        roster->students[roster->count] = student;
        roster->count += *student.number != '\0';
    }
    struct student clash[2] = {{0}};
    roster_index(roster, arena, clash);
    if (good && clash->number != NULL) {
        return error_set(error, "%s repeats the student number %.*s of %s, with another name",
                         table_cell_name(table, clash[1].row, column).text,
                         error_excerpt(clash[1].number), clash[1].number,
                         table_cell_name(table, clash[0].row, column).text);
    }
    return good && (roster->count > 0 || error_set(error, "the roster has no students"));
}

static bool fill(struct roster *roster, struct arena *arena, struct error *error)
{
    const struct table *table = &roster->table;
    struct roster_columns columns;
    if (!roster_columns_find(table, arena, &columns, error)) {
        return false;
    }
    roster->header_row = columns.header_row;
    roster->is_headed = columns.is_headed;
    roster->ambiguity = columns.ambiguity;
    if (!list_people(roster, &columns, arena, error)) {
        return false;
    }
    bool good = false;
    for (size_t i = 0; !good && i < columns.number_count; i++) {
        good =
            roster_number(roster, columns.numbers[i], arena, i == 0 ? error : &(struct error){0});
    }
    return good;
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

const struct student *roster_find(const struct roster *roster, const char *number)
{
    const struct student **first = roster->by_number;
    const struct student **each =
        *number != '\0' && roster->count > 0
            ? bsearch(number, first, roster->count, sizeof(struct student *), compare_cores)
            : NULL;
    while (each != NULL && each > first && compare_cores(number, each - 1) == 0) {
        each--;
    }
    const struct student *found = NULL;
    enum number_likeness best = NUMBERS_DIFFER;
    for (; each != NULL && each < first + roster->count && compare_cores(number, each) == 0;
         each++) {
        enum number_likeness likeness = student_number_likeness(number, (*each)->number);
        found = likeness > best ? *each : likeness == best ? NULL : found;
        best = likeness > best ? likeness : best;
    }
    return found;
}
