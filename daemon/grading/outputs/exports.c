/* canvas.csv and moodle.csv: the roster's students, with the scores that are beyond doubt. */
#include "grading/outputs/cells.h"
#include "grading/outputs/csv.h"
#include "grading/outputs/outputs.h"
#include "lib/memory.h"
#include "lib/tables/header.h"

#include <math.h>
#include <stdlib.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Stands for the whole name, which a roster may have in two columns. */
#define NAME_COLUMN TABLE_COLUMN_LIMIT

/* The roster's first column with one of the names, or TABLE_NONE. */
static size_t find_column(const struct roster *roster, const char *const *names)
{
    for (size_t column = 0; column < roster->table.column_count; column++) {
        if (header_is_one_of(table_cell(&roster->table, roster->header_row, column), names)) {
            return column;
        }
    }
    return TABLE_NONE;
}

static const char *cell_of(const struct roster *roster, const struct student *student,
                           size_t column)
{
    if (column == roster->number_column) {
        return student->number;
    }
    return column == NAME_COLUMN ? student->name : table_cell(&roster->table, student->row, column);
}

/* A row for each student: these columns of the roster, and the score if there is one to export. */
static void write_students(struct csv *csv, const struct grades *grades, const size_t *columns,
                           size_t count)
{
    const struct roster *roster = grades->exam->roster;
    const struct row **settled = memory_new(roster->count, sizeof(struct row *));
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (row->enrolled != NULL && row->has_score && row->concerns == 0) {
            settled[row->enrolled - roster->students] = row;
        }
    }
    for (size_t i = 0; i < roster->count; i++) {
        for (size_t j = 0; j < count; j++) {
            csv_text(csv, cell_of(roster, &roster->students[i], columns[j]));
        }
        csv_number(csv, settled[i] != NULL ? settled[i]->score : NAN);
        csv_end_row(csv);
    }
    free(settled);
}

static double points_possible(const struct grades *grades)
{
    double most = 0;
    for (size_t i = 0; i < grades->row_count; i++) {
        most = fmax(most, grades->rows[i].max);
    }
    return most > 0 ? most : NAN;
}

enum {
    CANVAS_NAME,
    CANVAS_ID,
    CANVAS_SIS_USER,
    CANVAS_SIS_LOGIN,
    CANVAS_SECTION,
    CANVAS_COLUMNS
};

/*
 * Canvas trusts "ID", its own number for a user, before any other column. A school's number there
 * could name a classmate, so "ID" is filled only from a roster that Canvas exported.
 */
static void find_canvas_columns(const struct roster *roster, size_t *columns)
{
    size_t user = find_column(roster, NAMES("SIS User ID", "SIS ID"));
    size_t login = find_column(roster, NAMES("SIS Login ID", "Login ID"));
    columns[CANVAS_SECTION] = find_column(roster, NAMES("Section"));
    bool is_from_canvas = user != TABLE_NONE || login != TABLE_NONE;
    columns[CANVAS_ID] = is_from_canvas ? find_column(roster, NAMES("ID")) : TABLE_NONE;
    bool has_number = roster->number_column == columns[CANVAS_ID] || roster->number_column == login;
    columns[CANVAS_SIS_USER] = user != TABLE_NONE || has_number ? user : roster->number_column;
    columns[CANVAS_SIS_LOGIN] = login;
}

bool output_canvas_csv(const struct grades *grades, int fd, struct error *error)
{
    static const char *const HEADINGS[CANVAS_COLUMNS] = {"Student", "ID", "SIS User ID",
                                                         "SIS Login ID", "Section"};
    struct csv csv = {.fd = fd};
    for (size_t i = 0; i < CANVAS_COLUMNS; i++) {
        csv_text(&csv, HEADINGS[i]);
    }
    csv_text(&csv, cells_title(grades->exam));
    csv_end_row(&csv);

    for (size_t i = 0; i < CANVAS_COLUMNS; i++) {
        csv_text(&csv, i == CANVAS_NAME ? "Points Possible" : "");
    }
    csv_number(&csv, points_possible(grades));
    csv_end_row(&csv);

    size_t columns[CANVAS_COLUMNS] = {[CANVAS_NAME] = NAME_COLUMN};
    find_canvas_columns(grades->exam->roster, columns);
    write_students(&csv, grades, columns, CANVAS_COLUMNS);
    return csv_finish(&csv, error);
}

/* Moodle asks which one column identifies a user, so each that it could go by is offered. */
bool output_moodle_csv(const struct grades *grades, int fd, struct error *error)
{
    const struct roster *roster = grades->exam->roster;
    const char *const *const identifiers[] = {NAMES("ID number"), NAMES("Username"),
                                              NAMES("Email address", "Email")};
    struct csv csv = {.fd = fd};
    size_t columns[COUNT_OF(identifiers) + 1];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(identifiers); i++) {
        size_t column = find_column(roster, identifiers[i]);
        column = i == 0 && column == TABLE_NONE ? roster->number_column : column;
        if (column != TABLE_NONE) {
            columns[count++] = column;
            csv_text(&csv, identifiers[i][0]);
        }
    }
    columns[count++] = NAME_COLUMN;
    csv_text(&csv, "Full name");
    csv_text(&csv, cells_title(grades->exam));
    csv_end_row(&csv);
    write_students(&csv, grades, columns, count);
    return csv_finish(&csv, error);
}
