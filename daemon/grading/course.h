/* Gathers what a course's totals are made from. */
#ifndef GRADING_COURSE_H
#define GRADING_COURSE_H

#include "grading/model/loading.h"
#include "grading/scoring/totals.h"

/* Within the loading's transaction, and in its arena; or NULL if its folder is no course's. */
const struct totals *course_total(struct loading *loading);

#endif
