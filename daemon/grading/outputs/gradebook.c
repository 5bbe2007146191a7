/* gradebook.csv, for an exam and for a queue that has tests. */
#include "grading/outputs/cells.h"
#include "grading/outputs/csv.h"
#include "grading/outputs/outputs.h"
#include "lib/memory.h"

#include <math.h>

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

static void write_entrant(struct csv *csv, const struct entrant *entrant, size_t test_count)
{
    static const double POINTS[] = {
        [TEST_NOT_SUBMITTED] = NAN, [TEST_ACCEPTED] = 1, [TEST_WRONG] = 0};
    double score = 0;
    for (size_t i = 0; i < test_count; i++) {
        score += entrant->results[i] == TEST_ACCEPTED;
    }
    csv_text(csv, entrant->student);
    csv_text(csv, entrant->name);
    csv_number(csv, score);
    csv_number(csv, (double)test_count);
    csv_number(csv, cells_percent(score, (double)test_count));
    for (size_t i = 0; i < test_count; i++) {
        csv_number(csv, POINTS[entrant->results[i]]);
    }
    csv_end_row(csv);
}

bool output_standings_csv(const struct standings *standings, int fd, struct error *error)
{
    static const char *const HEADINGS[] = {"student", "name", "score", "max", "percent"};
    struct csv csv = {.fd = fd};
    for (size_t i = 0; i < COUNT_OF(HEADINGS); i++) {
        csv_text(&csv, HEADINGS[i]);
    }
    for (size_t i = 0; i < standings->test_count; i++) {
        csv_text(&csv, standings->tests[i]);
    }
    csv_end_row(&csv);
    for (size_t i = 0; i < standings->entrant_count; i++) {
        write_entrant(&csv, &standings->entrants[i], standings->test_count);
    }
    return csv_finish(&csv, error);
}
