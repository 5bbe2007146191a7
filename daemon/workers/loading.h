/*
 * Makes a solver from a queue's settings: copies the plugin, has a worker load it, checks the
 * options against those it declares, and has it prepare. The plugin never enters this process.
 */
#ifndef WORKERS_LOADING_H
#define WORKERS_LOADING_H

#include "workers/pool.h"

/* Gets the solver's one reference, or NULL and an error that starts with the config's line. */
typedef void loading_callback(struct solver *solver, const struct error *error, void *context);

enum loading_depth {
    LOADING_DESCRIBE, /* only far enough to read the description */
    LOADING_PREPARE   /* ready for jobs */
};

/*
 * `queue` must last until `on_end`. Files are copied on the threads of `loop`. A command that has
 * nothing else to do passes NULL, and starts no threads; `on_end` may then come from this call.
 */
void loading_start(uv_loop_t *loop, struct pool *pool, const struct config_queue *queue,
                   enum loading_depth depth, loading_callback *on_end, void *context);

#endif
