#include "harness/gate.h"

#include "harness/daemon.h"
#include "harness/scratch.h"

#include <stdlib.h>
#include <unistd.h>

#define GATE "closed-gate"

const char *gate_option(void)
{
    return formatted("gate = %s\n", scratch_path(GATE));
}

void gate_close(void)
{
    write_file(GATE, "");
}

size_t gate_count_held(void)
{
    const char *children =
        read_file(formatted("/proc/%d/task/%d/children", daemon_pid(), daemon_pid()));
    size_t count = 0;
    for (char *rest = NULL;; children = rest) {
        pid_t child = (pid_t)strtol(children, &rest, 10);
        if (child == 0) {
            return count;
        }
        count += process_has_open(child, GATE);
    }
}

void gate_await(size_t jobs)
{
    WAIT_UNTIL(gate_count_held() == jobs);
}

void gate_open(void)
{
    assert_int_equal(unlink(GATE), 0);
}
