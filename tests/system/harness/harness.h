/*
 * All that a system test needs. It drives the real program, in a scratch folder:
 *
 *     TEST(a_vote_is_answered)
 *     {
 *         daemon_start(".");
 *         drop("inbox/vote/poll.txt", VOTE_FOR_D);
 *         expect_file("outbox/vote/poll.txt.out", "D\n");
 *     }
 */
#ifndef HARNESS_HARNESS_H
#define HARNESS_HARNESS_H

#include "harness/daemon.h"
#include "harness/drop.h"
#include "harness/gate.h"
#include "harness/samples.h"
#include "harness/scratch.h"

/*
 * In place of cmocka_unit_test. A daemon that the test leaves running must then exit with 0 on
 * SIGTERM, so that a leak or a sanitizer's report fails the test. A failure prints its log.
 */
#define system_test(test)                                                                          \
    ((struct CMUnitTest){#test, harness_run, scratch_enter, harness_clean_up,                      \
                         &(CMUnitTestFunction){test}})

void harness_run(void **state);
int harness_clean_up(void **state);

#endif
