/* A package's own submissions: they give its time limit, and show whether it is judged as meant. */
#ifndef JUDGE_PROGRAMS_EXAMPLES_H
#define JUDGE_PROGRAMS_EXAMPLES_H

#include "judge/programs/problem.h"

/*
 * Gives the problem a time limit if it has none. One that is measured is kept under the problem's
 * digest, so that all students have the same.
 */
bool examples_find_time_limit(struct judge *judge, struct problem *problem, int64_t digest,
                              struct error *error);

struct verification {
    size_t agreed;
    size_t differed;
    size_t skipped;
};

/* Prints a line for each, and adds to the counts. */
bool examples_verify(struct judge *judge, struct problem *problem, struct verification *counts,
                     struct error *error);

#endif
