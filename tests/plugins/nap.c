/*
 * Waits at the gate, and sleeps for as many milliseconds as the input says. The answer is three
 * numbers: how many jobs this process has had, and when this one began and ended.
 */
#include "fixture.h"
#include "gate.h"

#include <graderd/text.h>

#include <time.h>

static long long microseconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static graderd_status solve(const struct graderd_host *host, const struct graderd_job *job)
{
    static unsigned jobs;
    struct graderd_text text = graderd_text_open(host, job->input);
    long milliseconds = (long)graderd_text_number(&text, "milliseconds", 0, INT32_MAX);
    long long began = microseconds_now();
    wait_at_gate(host);
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
    say(host, "%u %lld %lld\n", ++jobs, began, microseconds_now());
    return text.status;
}

static const struct graderd_option options[] = {GATE_OPTION, {0}};

const struct graderd_plugin graderd_plugin_v1 = {FIXTURE("nap"), .solve = solve,
                                                 .options = options};
