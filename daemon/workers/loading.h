/*
 * Makes a solver from a queue's settings: copies the plugin, has a worker load it, checks the
 * options against those it declares, and has it prepare. The plugin never enters this process.
 */
#ifndef WORKERS_LOADING_H
#define WORKERS_LOADING_H

#include "workers/local_pool.h"

enum loading_depth {
    LOADING_DESCRIBE, /* only far enough to read the description */
    LOADING_PREPARE   /* ready for jobs */
};

/* Blocks. Returns the solver's one reference, or NULL and an error that starts with its line. */
struct solver *loading_run(struct local_pool *local_pool, const struct config_queue *queue,
                           enum loading_depth depth, struct error *error);

#endif
