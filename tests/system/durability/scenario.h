/* A few inputs that between them take every step of a commit, and what must become of them. */
#ifndef DURABILITY_SCENARIO_H
#define DURABILITY_SCENARIO_H

#include "faults.h"
#include "harness/harness.h"

/* Where the folders are. The inbox is always one/inbox. */
struct layout {
    const char *outbox;
    const char *done;
    const char *failed;
    const char *state;
};

/* All in "one", or all but the inbox in "other". */
extern const struct layout TOGETHER;
extern const struct layout APART;

/* In place of scratch_test, with "other" a link to a folder on another filesystem. */
#define apart_test(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, scenario_enter_apart, scenario_leave_apart)

int scenario_enter_apart(void **state);
int scenario_leave_apart(void **state);

/* Picks only the tests that match $ONLY, and none that match $EXCEPT, where they are set. */
void scenario_choose_tests(void);

/* Empties the folders, writes the config, and puts the inputs in the inbox. */
void scenario_begin(const struct layout *layout);

/* Starts `graderd watch` with a fault at the `step`th call. */
struct process scenario_start_faulty(enum fault_kind kind, int step, bool once);

/* Moves what is published to "consumed", as a consumer may. Fails on a result that it had. */
void scenario_consume(const char *outbox);

/* Whether the inputs are filed and their results published. */
bool scenario_is_over(const struct layout *layout);

/* Fails unless each input is filed once and whole, with its results once and whole. */
void scenario_check(const struct layout *layout, int step);

enum {
    SCENARIO_STRIDE = 3
};

/* To save time, faults are tried only every `usual` steps, or as the variable FAULT_STRIDE says. */
int scenario_stride(int usual);

/* The first of those steps, which the variable FAULT_OFFSET shifts. It prints both settings. */
int scenario_first_step(int usual_stride);

#endif
