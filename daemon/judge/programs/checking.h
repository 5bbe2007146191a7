/* Whether a program's output is right: by the default validator, the package's, or the plugin. */
#ifndef JUDGE_PROGRAMS_CHECKING_H
#define JUDGE_PROGRAMS_CHECKING_H

#include "judge/comparison.h"
#include "judge/programs/program.h"
#include "judge/programs/scoring.h"

/* What became of one test. Its texts are lines, or empty. */
struct outcome {
    struct credit credit;
    int64_t cpu;
    int64_t memory;
    struct buffer remark;  /* for the student, even of a hidden test */
    struct buffer details; /* that may give the test away */
};

bool checking_read_flags(struct words flags, struct comparison *comparison, struct error *error);

/* Compiles the problem's validators, unless that was done. */
bool checking_prepare(struct judge *judge, struct problem *problem, struct error *error);
void checking_close(struct problem *problem);

bool checking_output(struct judge *judge, const struct problem *problem, const struct test *test,
                     struct bytes output, struct outcome *outcome, struct error *error);

/* For a validator that talks to the program: how it is to be run, and what it has said by that. */
struct execution checking_execution(const struct problem *problem, const struct test *test);
bool checking_take_verdict(const struct problem *problem, const struct validator *validator,
                           const struct execution *execution, struct outcome *outcome,
                           struct error *error);

#endif
