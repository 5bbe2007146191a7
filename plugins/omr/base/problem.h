/*
 * The one way that omr's parts report an error. A function that can fail takes a
 * `struct problem *` last, fills it in, and returns false or NULL.
 */
#ifndef OMR_BASE_PROBLEM_H
#define OMR_BASE_PROBLEM_H

#include <graderd/output.h>

#include <stdbool.h>

struct problem {
    graderd_status status;
    char message[512]; /* the cause and what to do about it, with no capital or full stop */
};

/* Returns false, so that a caller can `return problem_set(...)`. */
GRADERD_PRINTF(3, 4)
bool problem_set(struct problem *problem, graderd_status status, const char *format, ...);

#endif
