/*
 * A queue's tests. They are copied into one file in memory that only the daemon holds, so nothing
 * on disk can change them, and they take one descriptor however many there are.
 */
#ifndef JUDGE_TEST_SET_H
#define JUDGE_TEST_SET_H

#include "base/bundle.h"
#include "config/config.h"
#include "judge/test_case.h"
#include "judge/test_names.h"
#include "service/hooks.h"

#include <sys/queue.h>
#include <uv.h>

/* In bytes. A worker's address space has room for two such files beside a submission. */
#define TEST_FILE_LIMIT (UINT64_C(256) << 20)
#define TEST_SET_LIMIT (UINT64_C(4) << 30)

struct test {
    struct extent input;
    struct extent answer;
    bool has_answer;
    int64_t digest;                 /* of its files and the tolerance; never 0 */
    STAILQ_HEAD(, judging) waiting; /* for the answer, which the first of them is getting */
};

struct test_set {
    struct test_names names;
    struct test *tests; /* per name */
    struct comparison comparison;
    int store;
    uv_mutex_t appending;
    struct arena arena;
};

/* Copies the queue's tests, if it has any. The set becomes the `method_state`. */
bool test_set_load(struct lane *lane, struct error *error);

/* Stores the answer in a plugin's sealed files. It blocks, and any thread may call it. */
bool test_set_keep(struct test_set *set, const struct bundle *files, struct extent *answer,
                   struct error *error);

/* No judging may be under way. */
void test_set_free(void *state);

#endif
