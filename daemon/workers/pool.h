/*
 * Runs tasks in worker processes, which start on demand and are reused. The limit is on running
 * tasks, and a solver with nothing running may always start one, so none can starve another.
 * With a relay, it sends to other machines what a solver's queue lets it.
 */
#ifndef WORKERS_POOL_H
#define WORKERS_POOL_H

#include "workers/relay.h"
#include "workers/task.h"

#include <uv.h>

struct pool;

/* With `echo`, what plugins print goes to standard error. */
struct pool *pool_new(uv_loop_t *loop, size_t limit, bool echo);

/* It is the pool's, and is stopped and closed with it. */
struct relay *pool_open_relay(struct pool *pool, bool is_patient);

uv_loop_t *pool_loop(const struct pool *pool);
size_t pool_limit(const struct pool *pool);

/* How many tasks of a kind it is worth having under way, here and elsewhere. */
size_t pool_width(const struct pool *pool, enum remote_use use, const char *kind);

/* Changes the limit, and ends the idle workers, whose solvers may be out of date. */
void pool_refresh(struct pool *pool, size_t limit);

/* Whether a job for this solver would start at once. */
bool pool_has_room(const struct pool *pool, const struct solver *solver);

/* The task's `on_end` is called once, from the loop and never from this call. */
void pool_submit(struct pool *pool, struct task *task);

/* Kills the workers. All tasks, and any submitted later, end as cancelled. */
void pool_stop(struct pool *pool);

/* Runs the loop until the workers are gone. All tasks must have ended, and all else be closed. */
void pool_close(struct pool *pool);

#endif
