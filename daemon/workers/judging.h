/*
 * One submission against one of a queue's tests. It takes the place of a solving: the result's
 * answer is the verdict, and then where the first difference is.
 */
#ifndef WORKERS_JUDGING_H
#define WORKERS_JUDGING_H

#include "workers/solving.h"
#include "workers/test_set.h"

/* An answer's first line. */
#define JUDGING_ACCEPTED "accepted\n"
#define JUDGING_WRONG "wrong answer\n"

/*
 * Like solving_start, for the file at `path` in the inbox. `tests` must last until `on_end`.
 *
 * A submission that is empty, or right as far as it goes, ends as SOLVING_CUT_OFF with its verdict
 * as the answer, to be published if the file doesn't grow. A broken test ends as SOLVING_BROKE.
 */
bool judging_start(struct solving *solving, struct test_set *tests, const char *path);

#endif
