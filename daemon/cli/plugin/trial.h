/* Gives a plugin inputs from memory, in one worker at a time, and keeps what came of each. */
#ifndef CLI_PLUGIN_TRIAL_H
#define CLI_PLUGIN_TRIAL_H

#include "cli/plugin/samples.h"
#include "workers/local_pool.h"

struct trial {
    struct local_pool *local_pool; /* borrowed */
    struct solver *solver;
};

enum attempt_end {
    ATTEMPT_ANSWERED,
    ATTEMPT_REFUSED, /* with a reason, as a plugin should */
    ATTEMPT_BROKE    /* in any other way */
};

/* End with attempt_free. */
struct attempt {
    enum attempt_end end;
    struct buffer answer;
    struct buffer rest;  /* the side files and the diagnostics, only to be compared */
    struct error reason; /* unless it was answered */
};

void attempt_free(struct attempt *attempt);

/* Ends the worker, so that the next input goes to a new one. */
void trial_renew_worker(struct trial *trial);

/* How many tasks the worker has had. It falls back when a crashed one is quietly replaced. */
uint32_t trial_worker_age(struct trial *trial);

struct attempt trial_solve(struct trial *trial, const struct sample *sample);

/* Fails if the plugin has a probe, and that breaks on the input. */
bool trial_probe(struct trial *trial, const struct sample *sample, struct error *error);

#endif
