/* gradebook.csv, for an exam and for a queue that has tests. */
#include "grading/outputs/cells.h"
#include "grading/outputs/csv.h"
#include "grading/outputs/outputs.h"
#include "lib/memory.h"

bool output_gradebook_csv(const struct grades *grades, int fd, struct error *error)
{
    struct csv csv = {.fd = fd};
    size_t width = COLUMN_FIRST_QUESTION + grades->column_count;
    for (size_t column = 0; column < width; column++) {
        csv_text(&csv, cells_heading(grades, column));
    }
    csv_end_row(&csv);
    for (size_t i = 0; i < grades->row_count; i++) {
        for (size_t column = 0; column < width; column++) {
            struct cell cell = cells_value(&grades->rows[i], column);
            if (cell.text != NULL) {
                csv_text(&csv, cell.text);
            } else {
                csv_number(&csv, cell.number);
            }
        }
        csv_end_row(&csv);
    }
    return csv_finish(&csv, error);
}

static void write_standing(struct csv *csv, const struct row *row, bool has_review)
{
    const struct form *tests = row->sheet->form;
    struct buffer review = {0};
    csv_text(csv, row->student);
    csv_text(csv, row->name);
    csv_number(csv, row->score);
    csv_number(csv, row->max);
    csv_number(csv, cells_percent(row->score, row->max));
    for (size_t i = 0; i < tests->count; i++) {
        csv_text(csv, row->marked[i]);
        if (row->doubts[i] && !row->is_set_by_hand) {
            buffer_printf(&review, "%s %s",
                          review.length == 0 ? "not judged since its test changed:" : "",
                          tests->questions[i].id);
        }
    }
    if (has_review) {
        csv_text(csv, buffer_text(&review));
    }
    csv_end_row(csv);
    buffer_free(&review);
}

bool output_standings_csv(const struct grades *grades, int fd, struct error *error)
{
    static const char *const HEADINGS[] = {"student", "name", "score", "max", "percent"};
    const struct form *tests = grades->exam->tests;
    struct csv csv = {.fd = fd};
    bool has_review = false;
    for (size_t i = 0; i < grades->row_count; i++) {
        has_review |= (grades->rows[i].concerns & CONCERN_MARKS) != 0;
    }
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++) {
        csv_text(&csv, HEADINGS[i]);
    }
    for (size_t i = 0; i < tests->count; i++) {
        csv_text(&csv, tests->questions[i].id);
    }
    if (has_review) {
        csv_text(&csv, "review");
    }
    csv_end_row(&csv);
    for (size_t i = 0; i < grades->row_count; i++) {
        write_standing(&csv, &grades->rows[i], has_review);
    }
    return csv_finish(&csv, error);
}
