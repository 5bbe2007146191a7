/* Sandboxed workers for a command that does one thing at a time, and waits for each. */
#ifndef CLI_LOCAL_POOL_H
#define CLI_LOCAL_POOL_H

#include "cli/command.h"
#include "service/setup.h"
#include "workers/loading.h"
#include "workers/solving.h"

struct local_pool {
    uv_loop_t loop;
    struct pool *pool;
};

/* With `echo`, what plugins print goes to standard error. */
bool local_pool_open(struct local_pool *local_pool, bool echo, struct error *error);
void local_pool_close(struct local_pool *local_pool);

/* The queue that a command line's PLUGIN and -o flags describe. End with config_queue_free. */
bool local_pool_queue(struct config_queue *queue, const struct arguments *arguments,
                      struct error *error);

/* See loading_start and setup_load. */
struct solver *local_pool_load(struct local_pool *local_pool, const struct config_queue *queue,
                               enum loading_depth depth, struct error *error);
struct setup *local_pool_load_config(struct local_pool *local_pool, struct config *config,
                                     struct error *error);

/* Fills in the pool and `on_end`, and returns when the solving has ended. */
void local_pool_solve(struct local_pool *local_pool, struct solving *solving);

/* Fills in `on_end`, and returns when the task has ended. */
void local_pool_run(struct local_pool *local_pool, struct task *task);

/* An empty result whose scratch file, if it needs one, goes in $TMPDIR. */
struct result local_pool_result(void);

#endif
