/* The report's data on what needs a person. */
#ifndef GRADING_OUTPUTS_CASES_H
#define GRADING_OUTPUTS_CASES_H

#include "grading/scoring/grades.h"

/* Each is more than a sitting's work. What is left out appears once the rest is settled. */
enum {
    CASES_SHEET_LIMIT = 500,
    CASES_DOUBT_LIMIT = 2000,
    CASES_ABSENT_LIMIT = 5000,
    CASES_PICTURE_BYTES = 16 << 20, /* of the pictures that a decision rests on */
    CASES_CONTEXT_BYTES = 4 << 20   /* of whole sheets, beside their crops */
};

/* Adds the object "review" to a page's data. */
void cases_add(struct buffer *data, const struct grades *grades);

#endif
