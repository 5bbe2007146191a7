/* How a worker's process is started, and what it means when it ends. */
#ifndef WORKERS_LAUNCH_H
#define WORKERS_LAUNCH_H

#include "workers/solver.h"

#include <uv.h>

/*
 * The caller keeps `channel` and `console`, which are the worker's ends. Returns libuv's status;
 * either way, `process` must be closed.
 */
int launch_worker(uv_loop_t *loop, uv_process_t *process, const struct solver *solver, int channel,
                  int console, uv_exit_cb on_exited);

/* Whether a worker that ended with this signal was stopped by somebody, and didn't crash. */
bool launch_was_killed(int signal);

/* Says why a worker ended in the middle of a task. */
void launch_explain_exit(const struct solver *solver, int64_t status, int signal,
                         struct error *error);

#endif
