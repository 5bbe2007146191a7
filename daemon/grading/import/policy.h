/* The settings that say how attempts at a problem count. */
#ifndef GRADING_IMPORT_POLICY_H
#define GRADING_IMPORT_POLICY_H

#include "grading/model/exam.h"

enum policy_key {
    POLICY_COUNTS,
    POLICY_DEADLINE,
    POLICY_PENALTY,
    POLICY_ATTEMPTS,
    POLICY_POINTS,
    POLICY_KEY_COUNT
};

/* Returns NULL, or else what the value must be. */
const char *policy_set(struct policy *policy, enum policy_key key, const char *value,
                       struct arena *arena);

/* A problem's own over that for all, over the defaults. With a deadline, the penalty's is 100%. */
struct policy policy_of(const struct settings *settings, const char *problem, double points);

/* Appends one that policy_of gave, in words. */
void policy_describe(const struct policy *policy, struct buffer *text);

#endif
