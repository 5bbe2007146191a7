#include "harness/harness.h"

#include <signal.h>
#include <stdio.h>

void harness_run(void **state)
{
    const CMUnitTestFunction *test = *state;
    (*test)(state);
    if (daemon_pid() != 0) {
        daemon_stop();
    }
}

int harness_clean_up(void **state)
{
    /* Only a test that failed can have left its daemon behind. */
    if (daemon_pid() != 0) {
        struct outcome outcome = daemon_end(SIGKILL);
        fprintf(stderr, "The daemon's log:\n%sThe files: %s\n", outcome.err, list_files(""));
    }
    return scratch_leave(state);
}
