/*
 * All that a worker needs to judge one submission, as one sealed file: the input of TASK_CUSTOM.
 * A worker so sees no test but the one at hand.
 */
#ifndef JUDGE_TEST_CASE_H
#define JUDGE_TEST_CASE_H

#include "judge/comparison.h"

/* A stretch of a file, which is borrowed. */
struct extent {
    int fd;
    uint64_t offset;
    uint64_t length;
};

enum test_case_part {
    TEST_CASE_INPUT,
    TEST_CASE_EXPECTED,
    TEST_CASE_SUBMITTED,
    TEST_CASE_PART_COUNT
};

/* It points into the file's bytes. */
struct test_case {
    struct comparison comparison;
    struct graderd_bytes parts[TEST_CASE_PART_COUNT];
};

/* Blocks, and returns a sealed file in memory, or -1 with errno. */
int test_case_make(const struct comparison *comparison,
                   const struct extent parts[TEST_CASE_PART_COUNT]);

/* Fails if the bytes aren't a whole test case. */
bool test_case_open(struct graderd_bytes file, struct test_case *test_case);

#endif
