#include "support/queues.h"

#include "harness/harness.h"

#include <string.h>

void expect_answer(const char *name, const char *input, const char *answer)
{
    expect_file(formatted("outbox/vote/%s.out", name), answer);
    expect_file(formatted("done/vote/%s", name), input);
}

const char *wait_for_refusal(const char *name)
{
    wait_for_file(formatted("failed/vote/%s", name));
    return wait_for_file(formatted("outbox/vote/%s.err", name));
}

void expect_waiting(const char *name, int milliseconds)
{
    let_time_pass(milliseconds);
    if (!exists(formatted("inbox/vote/%s", name))) {
        fail_with("%s was taken too soon", name);
    }
}

void wait_for_log(const char *part)
{
    for (int64_t deadline = wait_deadline(); strstr(daemon_log(), part) == NULL;) {
        wait_a_moment(deadline, part);
    }
}
