/* A trial in words. All that comes back lives in the judge's arena. */
#ifndef JUDGE_PROGRAMS_FEEDBACK_H
#define JUDGE_PROGRAMS_FEEDBACK_H

#include "judge/programs/trial.h"

/* The student's result, whose first line is the verdict. */
const char *feedback_result(const struct trial *trial);

/* One line: the verdict, the test that decided it, and the longest time. */
const char *feedback_summary(const struct trial *trial);

/* Such as "3 tests, each within 1 s and 256M". */
const char *feedback_limits(const struct problem *problem, struct arena *arena);

/* For the teacher: adds the verdict, the share of the points, and every test with its details. */
void feedback_describe(const struct trial *trial, json_t *attempt);

#endif
