/*
 * Workers for a caller that does one thing at a time, and waits for each: a command, or the thread
 * that loads a config. It has a loop of its own, which runs only during these calls.
 */
#ifndef WORKERS_LOCAL_POOL_H
#define WORKERS_LOCAL_POOL_H

#include "workers/solving.h"

struct local_pool {
    uv_loop_t loop;
    struct pool *pool;
    uv_async_t stopper; /* any thread may send it, to have the pool stopped */
};

/* With `echo`, what plugins print goes to standard error. */
bool local_pool_open(struct local_pool *local_pool, bool echo, struct error *error);
void local_pool_close(struct local_pool *local_pool);

/* Fills in the pool and `on_end`, and returns when the solving has ended. */
void local_pool_solve(struct local_pool *local_pool, struct solving *solving);

/* Fills in `on_end`, and returns when the task has ended. */
void local_pool_run(struct local_pool *local_pool, struct task *task);

/* An empty result whose scratch file, if it needs one, goes in $TMPDIR. */
struct result local_pool_result(void);

#endif
