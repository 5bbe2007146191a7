/* The gradebook's values, which its CSV file and its workbook share. */
#ifndef GRADING_OUTPUTS_CELLS_H
#define GRADING_OUTPUTS_CELLS_H

#include "grading/scoring/grades.h"

/* Text, which it borrows; or if that is NULL a number, where NAN leaves the cell empty. */
struct cell {
    const char *text;
    double number;
};

enum column {
    COLUMN_STUDENT,
    COLUMN_NAME,
    COLUMN_VERSION,
    COLUMN_SCORE,
    COLUMN_MAX,
    COLUMN_PERCENT,
    COLUMN_REVIEW,
    COLUMN_SOURCE,
    COLUMN_FIRST_QUESTION
};

const char *cells_heading(const struct grades *grades, size_t column);
struct cell cells_value(const struct row *row, size_t column);

/* What a correction can call a row that has a sheet. */
static inline const char *cells_source(const struct row *row)
{
    return *row->sheet->source != '\0' ? row->sheet->source : row->student;
}

/* To two decimals, or NAN if there is nothing to earn. */
double cells_percent(double score, double max);

/* The most that any row can earn, or NAN. */
double cells_points_possible(const struct grades *grades);

/* Whether a row's score goes to Canvas and Moodle. */
static inline bool cells_is_exported(const struct row *row)
{
    return row->enrolled != NULL && row->has_score && row->concerns == 0;
}

/* The exam's title, else its folder's name. */
const char *cells_title(const struct exam *exam);

/* Appends a finite number, with up to six decimals and no trailing zeros. */
void cells_append_number(struct buffer *text, double number);

#endif
