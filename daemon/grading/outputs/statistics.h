/* The report's data on the class and its questions. */
#ifndef GRADING_OUTPUTS_STATISTICS_H
#define GRADING_OUTPUTS_STATISTICS_H

#include "grading/scoring/grades.h"

/* Adds "summary", "versions" and, if anyone has a score, "histogram" to a page's data. */
void statistics_add(struct buffer *data, const struct grades *grades);

#endif
