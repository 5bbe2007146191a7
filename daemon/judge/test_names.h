/* The tests in a queue's `tests` folder, and which of them a student's file answers. */
#ifndef JUDGE_TEST_NAMES_H
#define JUDGE_TEST_NAMES_H

#include "lib/arena.h"
#include "lib/error.h"

#include <stddef.h>
#include <stdint.h>

#define NO_TEST SIZE_MAX

enum {
    TEST_LIMIT = 10000 /* per queue */
};

struct test_name {
    char *name;        /* "01" */
    char *input_file;  /* "01.in" in whatever case it has; or NULL */
    char *answer_file; /* "01.ans" likewise; or NULL */
};

/* In natural order, so that 2 comes before 10. No two differ only in case. */
struct test_names {
    struct test_name *items;
    size_t count;
};

/* Fails if the folder has no test, or too many. The names are in the arena. */
bool test_names_read(struct arena *arena, const char *folder, struct test_names *names,
                     struct error *error);

/*
 * The test that a file such as "01.out" or "01 (2).TXT" answers, or NO_TEST. Letter case and copy
 * suffixes make no difference.
 */
size_t test_names_find(const struct test_names *names, const char *file_name);

#endif
