/* canvas.csv and moodle.csv: the roster's students, with the scores that are beyond doubt. */
#include "grading/outputs/exports.h"
#include "grading/outputs/cells.h"
#include "grading/outputs/csv.h"
#include "grading/outputs/outputs.h"
#include "lib/memory.h"
#include "lib/tables/header.h"
#include "lib/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Stands for the whole name, which a roster may have in two columns. */
#define NAME_COLUMN TABLE_COLUMN_LIMIT

enum {
    MOST_COLUMNS = 5
};

/* Which columns of a roster an export copies. Each section's roster may have its own. */
typedef void column_finder(const struct roster *roster, size_t columns[MOST_COLUMNS]);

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

static const struct roster *source_of(const struct roster *whole, size_t student)
{
    return whole->students[student].source != NULL ? whole->students[student].source : whole;
}

static const char *cell_of(const struct roster *source, const struct student *student,
                           size_t column)
{
    if (column == source->number_column) {
        return student->number;
    }
    return column == NAME_COLUMN ? student->name : table_cell(&source->table, student->row, column);
}

/* A row for each student: the columns that are shown, and then the scores. */
static void write_students(struct csv *csv, const struct lms_export *table, column_finder *find,
                           const bool *is_shown, bool is_canvas)
{
    const struct roster *roster = table->roster;
    size_t columns[MOST_COLUMNS] = {0};
    for (size_t i = 0; i < roster->count; i++) {
        if (i == 0 || source_of(roster, i) != source_of(roster, i - 1)) {
            find(source_of(roster, i), columns);
        }
        for (size_t j = 0; j < MOST_COLUMNS; j++) {
            if (is_shown[j]) {
                csv_text(csv, cell_of(source_of(roster, i), &roster->students[i], columns[j]));
            }
        }
        for (const struct assignment *each = table->assignments;
             each < table->assignments + table->count; each++) {
            double score = each->scores[i];
            if (is_canvas && score == EXPORT_EXCUSED) {
                csv_text(csv, "EX");
            } else {
                csv_number(csv, is_canvas || !isfinite(score) ? score
                                                              : fmin(fmax(score, 0), each->most));
            }
        }
        csv_end_row(csv);
    }
}

enum {
    CANVAS_NAME,
    CANVAS_ID,
    CANVAS_SIS_USER,
    CANVAS_SIS_LOGIN,
    CANVAS_SECTION
};

/* Its gradebook starts with the name and "ID", and has a mark that no school's own list has. */
static bool is_from_canvas(const struct roster *roster, size_t id)
{
    bool has_mark = find_column(roster, NAMES("SIS Login ID")) != TABLE_NONE;
    for (size_t i = 1; i <= 2; i++) {
        has_mark |= header_is_one_of(table_cell(&roster->table, roster->header_row + i, 0),
                                     NAMES("Points Possible"));
    }
    return has_mark && id == (find_column(roster, NAMES("LastName")) == 0 ? 2 : 1) &&
           find_column(roster, NAMES("Student", "LastName")) == 0;
}

/*
 * Canvas trusts "ID", its own number for a user, before any other column. A school's number there
 * could name a classmate, so "ID" is filled only from a roster that Canvas exported.
 */
static void find_canvas_columns(const struct roster *roster, size_t columns[MOST_COLUMNS])
{
    size_t id = find_column(roster, NAMES("ID"));
    size_t user = find_column(roster, NAMES("SIS User ID", "SIS ID"));
    size_t login = find_column(roster, NAMES("SIS Login ID", "Login ID"));
    columns[CANVAS_NAME] = NAME_COLUMN;
    columns[CANVAS_ID] = is_from_canvas(roster, id) ? id : TABLE_NONE;
    bool has_number = roster->number_column == columns[CANVAS_ID] || roster->number_column == login;
    columns[CANVAS_SIS_USER] = user != TABLE_NONE || has_number ? user : roster->number_column;
    columns[CANVAS_SIS_LOGIN] = login;
    columns[CANVAS_SECTION] = find_column(roster, NAMES("Section"));
}

/*
 * Canvas drops a column whose title has one of its totals in it, and takes "(12)" at the end for an
 * assignment's id, which a folder's name can't mean. For the caller to free.
 */
static char *canvas_title(const struct assignment *assignment, const char *const *headings)
{
    char *title = text_format("%s%s", assignment->title,
                              header_is_one_of(assignment->title, headings) ? " test" : "");
    for (char *space = title; (space = strchr(space, ' ')) != NULL; space++) {
        for (const char *const *first = NAMES("Current", "Final", "Override"); *first; first++) {
            const char *word =
                (size_t)(space - title) >= strlen(*first) ? space - strlen(*first) : "";
            for (const char *const *last = NAMES("Score", "Points", "Grade", "Status"); *last;
                 last++) {
                if (text_starts_with(word, *first) && text_starts_with(space + 1, *last)) {
                    *space = '-';
                }
            }
        }
    }
    char *bracket = strrchr(title, '(');
    if (assignment->is_folder_name && bracket != NULL &&
        text_equal(bracket + 1 + strspn(bracket + 1, "0123456789"), ")")) {
        *bracket = '[';
        *strchr(bracket, ')') = ']';
    }
    return title;
}

bool export_canvas_csv(const struct lms_export *table, int fd, struct error *error)
{
    static const bool ALL[MOST_COLUMNS] = {true, true, true, true, true};
    const char *const *headings = NAMES("Student", "ID", "SIS User ID", "SIS Login ID", "Section");
    struct csv csv = {.fd = fd};
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        csv_text(&csv, headings[i]);
    }
    for (size_t i = 0; i < table->count; i++) {
        char *title = canvas_title(&table->assignments[i], headings);
        csv_text(&csv, title);
        free(title);
    }
    csv_end_row(&csv);

    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        csv_text(&csv, i == CANVAS_NAME ? "Points Possible" : "");
    }
    for (size_t i = 0; i < table->count; i++) {
        csv_number(&csv, table->assignments[i].most);
    }
    csv_end_row(&csv);
    write_students(&csv, table, find_canvas_columns, ALL, true);
    return csv_finish(&csv, error);
}

static const char *const MOODLE_HEADINGS[MOST_COLUMNS] = {"ID number", "Username", "Email address",
                                                          "Full name"};

/* Moodle asks which one column identifies a user, so each that it could go by is offered. */
static void find_moodle_columns(const struct roster *roster, size_t columns[MOST_COLUMNS])
{
    size_t id = find_column(roster, NAMES("ID number"));
    columns[0] = id != TABLE_NONE ? id : roster->number_column;
    columns[1] = find_column(roster, NAMES("Username"));
    columns[2] = find_column(roster, NAMES("Email address", "Email"));
    columns[3] = NAME_COLUMN;
    columns[4] = TABLE_NONE;
}

/* Moodle refuses the whole file for one score outside its item's range. */
bool export_moodle_csv(const struct lms_export *table, int fd, struct error *error)
{
    struct csv csv = {.fd = fd};
    size_t columns[MOST_COLUMNS];
    bool is_shown[MOST_COLUMNS];
    find_moodle_columns(source_of(table->roster, 0), columns);
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        is_shown[i] = columns[i] != TABLE_NONE;
        if (is_shown[i]) {
            csv_text(&csv, MOODLE_HEADINGS[i]);
        }
    }
    for (size_t i = 0; i < table->count; i++) {
        csv_text(&csv, table->assignments[i].title);
    }
    csv_end_row(&csv);
    write_students(&csv, table, find_moodle_columns, is_shown, false);
    return csv_finish(&csv, error);
}

static bool export_exam(const struct grades *grades, export_writer *write, int fd,
                        struct error *error)
{
    const struct roster *roster = grades->exam->roster;
    struct assignment only = {cells_title(grades->exam), grades->exam->settings.title == NULL,
                              cells_points_possible(grades),
                              memory_new(roster->count, sizeof(double))};
    for (size_t i = 0; i < roster->count; i++) {
        only.scores[i] = NAN;
    }
    for (const struct row *row = grades->rows; row < grades->rows + grades->row_count; row++) {
        if (cells_is_exported(row)) {
            only.scores[row->enrolled - roster->students] = row->score;
        }
    }
    bool good = write(&(struct lms_export){roster, &only, 1}, fd, error);
    free(only.scores);
    return good;
}

bool output_canvas_csv(const struct grades *grades, int fd, struct error *error)
{
    return export_exam(grades, export_canvas_csv, fd, error);
}

bool output_moodle_csv(const struct grades *grades, int fd, struct error *error)
{
    return export_exam(grades, export_moodle_csv, fd, error);
}
