/* Puts a row's concerns into words. */
#ifndef GRADING_SCORING_REVIEW_H
#define GRADING_SCORING_REVIEW_H

#include "grading/scoring/grades.h"

/* `row` is one of the grades', whose rows are complete but for their reviews. */
const char *review_of(const struct grades *grades, const struct row *row, struct arena *arena);

#endif
