/* The data of an exam's report, which the desk shows too, and its parts. */
#ifndef GRADING_OUTPUTS_REPORT_H
#define GRADING_OUTPUTS_REPORT_H

#include "grading/scoring/grades.h"

/* Each is more than a sitting's work. What is left out appears once the rest is settled. */
enum {
    CASES_SHEET_LIMIT = 500,
    CASES_DOUBT_LIMIT = 2000,
    CASES_ABSENT_LIMIT = 5000,
    CASES_PICTURE_BYTES = 16 << 20, /* of the pictures that a decision rests on */
    CASES_CONTEXT_BYTES = 4 << 20   /* of whole sheets, beside their crops */
};

/* Adds all of it to an open object. */
void report_add(struct buffer *data, const struct grades *grades, size_t student_limit);

/* The part of that which a scoreboard has too; and a row's cells. */
void report_add_notices(struct buffer *data, const struct grades *grades);
void report_add_row(struct buffer *data, const struct grades *grades, const struct row *row);

/* In place of report_add, for programs. */
void scoreboard_add(struct buffer *data, const struct grades *grades);

/* Start with the first two; end with answers_end, which adds the list "forms". */
struct answers {
    struct buffer *data;
    const struct exam *exam;
    const struct form **forms;
    size_t form_count;
    size_t count;
};

/* Adds the object "sheet" to a row's: its pages and its answers. */
void answers_add(struct answers *answers, const struct row *row);
void answers_end(struct answers *answers);

/* Adds the object "review": what needs a person. */
void cases_add(struct buffer *data, const struct grades *grades);

/* Adds "summary", "versions" and, if anyone has a score, "histogram". */
void statistics_add(struct buffer *data, const struct grades *grades);

#endif
