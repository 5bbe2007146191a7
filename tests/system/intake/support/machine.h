/* What not every machine can do. Each `require_` skips the running test, and says why. */
#ifndef SUPPORT_MACHINE_H
#define SUPPORT_MACHINE_H

#include "harness/process.h"

#define COMMAND(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Runs a command to its end, and fails the test unless it succeeds. */
#define run(...) process_run(0, COMMAND(__VA_ARGS__), "")

void require(bool condition, const char *need);
void require_program(const char *name);

/*
 * Starts the daemon with CONFIG as a user who owns the scratch folder, but none of the files that
 * the test writes, and so gets no lease on them. It takes root.
 */
void daemon_start_unprivileged(void);

/* A new folder on another filesystem than the scratch folder's. It goes with machine_clean_up. */
const char *require_other_filesystem(void);

/* Starts a program that runs until machine_clean_up. The process is borrowed. */
const struct process *start_server(const char *const command[]);

/* In place of system_test, for a test that uses either of the two above. */
#define machine_test(test) system_test_with(test, machine_clean_up)
int machine_clean_up(void **state);

/* A system_test with another teardown, which must end by calling the harness's. */
#define system_test_with(test, clean_up)                                                           \
    ((struct CMUnitTest){#test, harness_run, scratch_enter, clean_up, &(CMUnitTestFunction){test}})

#endif
