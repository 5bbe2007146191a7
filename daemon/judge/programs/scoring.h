/* From the verdicts of tests to that of a program, and its score. It runs nothing itself. */
#ifndef JUDGE_PROGRAMS_SCORING_H
#define JUDGE_PROGRAMS_SCORING_H

#include "judge/programs/problem.h"

/* Of a group's errors, a later one outranks an earlier. */
enum program_verdict {
    NOT_RUN,
    ACCEPTED,
    WRONG_ANSWER,
    OUTPUT_LIMIT,
    TIME_LIMIT,
    MEMORY_LIMIT,
    RUN_TIME_ERROR,
    COMPILE_ERROR
};

extern const char *const VERDICT_NAMES[COMPILE_ERROR + 1];

struct credit {
    enum program_verdict verdict;
    double score;       /* for a test, NAN leaves it to its group's rules */
    bool is_multiplier; /* of what those give */
};

/* Returns false if the test couldn't be judged. */
typedef bool test_judge(const struct test *test, void *context, struct credit *credit,
                        struct error *error);

/* Has those tests judged that the rules need, in their order. */
bool scoring_run(const struct problem *problem, test_judge *judge, void *context,
                 struct credit *credit, struct error *error);

/* The best score that there is; or INFINITY. */
double scoring_most(const struct problem *problem);

#endif
