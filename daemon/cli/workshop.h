/* Sandboxed workers for a command that does one thing at a time, and waits for each. */
#ifndef CLI_WORKSHOP_H
#define CLI_WORKSHOP_H

#include "cli/command.h"
#include "service/setup.h"
#include "workers/loading.h"
#include "workers/solving.h"

struct workshop {
    uv_loop_t loop;
    struct pool *pool;
};

/* With `echo`, what plugins print goes to standard error. */
bool workshop_open(struct workshop *workshop, bool echo, struct error *error);
void workshop_close(struct workshop *workshop);

/* The queue that a command line's PLUGIN and -o flags describe. End with config_queue_free. */
bool workshop_queue(struct config_queue *queue, const struct arguments *arguments,
                    struct error *error);

/* See loading_start and setup_load. */
struct solver *workshop_load(struct workshop *workshop, const struct config_queue *queue,
                             enum loading_depth depth, struct error *error);
struct setup *workshop_load_config(struct workshop *workshop, struct config *config,
                                   struct error *error);

/* Fills in the pool and `on_end`, and returns when the solving has ended. */
void workshop_solve(struct workshop *workshop, struct solving *solving);

/* Fills in `on_end`, and returns when the task has ended. */
void workshop_run(struct workshop *workshop, struct task *task);

/* An empty result whose scratch file, if it needs one, goes in $TMPDIR. */
struct result workshop_result(void);

#endif
