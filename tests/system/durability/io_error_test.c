#include "scenario.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_CALLS = 100
};

/* Returns whether there was a `call`th call to fail. */
static bool survive_failure(const struct layout *layout, int call)
{
    scenario_begin(layout);
    struct process daemon = scenario_start_faulty(FAULT_ERROR, call, false);
    for (int64_t deadline = wait_deadline();
         !scenario_is_over(layout) && !process_has_exited(&daemon);) {
        wait_a_moment(deadline, formatted("call %d's failure to pass", call));
    }
    kill(daemon.pid, SIGTERM);
    struct outcome outcome = process_end(&daemon);

    /* A failure may keep it from starting. Once it has, it must get over it alone. */
    if (outcome.status != 0) {
        assert_int_equal(outcome.status, 2);
        assert_null(strstr(outcome.err, "ready:"));
        run_graderd(1, "watch", "-c", CONFIG, "--once");
    }
    scenario_check(layout, call);
    return strstr(outcome.err, FAULT_FIRED) != NULL;
}

static int setting(const char *name)
{
    const char *value = getenv(name);
    return value != NULL ? (int)strtol(value, NULL, 10) : 1;
}

/* Most failures end in a pause, so ctest shares the calls out among programs that wait together. */
static void fail_every_call(const struct layout *layout)
{
    int stride = scenario_stride(SCENARIO_STRIDE);
    int call = scenario_first_step(SCENARIO_STRIDE) + (setting("SHARD") - 1) * stride;
    while (survive_failure(layout, call)) {
        call += setting("SHARDS") * stride;
    }
    assert_true(call > FEWEST_CALLS);
}

TEST(the_failure_of_any_call_fails_no_input)
{
    fail_every_call(&TOGETHER);
}

TEST(the_failure_of_any_call_across_filesystems_fails_no_input)
{
    fail_every_call(&APART);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_failure_of_any_call_fails_no_input),
        apart_test(the_failure_of_any_call_across_filesystems_fails_no_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
