/*
 * A config with all its plugins loaded. A reload makes a new one, and each job holds on to the
 * one that it began under.
 */
#ifndef SERVICE_SETUP_H
#define SERVICE_SETUP_H

#include "grading/grader.h"
#include "service/pause.h"
#include "workers/pool.h"

struct test_set;

/* The plugin's option that a dropped layout stands in for. */
#define LAYOUT_OPTION "layout"

/* A queue or, after the last one, the files that no path routes. */
struct lane {
    const char *name; /* the queue's, or "" */
    char *title;      /* for the log */
    struct solver *solver;
    struct pause pause;
    size_t running;
    size_t backlog; /* the weight of its results that aren't published yet */

    bool grades;
    bool takes_layouts;
    struct test_set *tests; /* or NULL */
    const char **test_names;
    struct pinned pinned;
    size_t inspecting; /* how many of the running jobs are with the grader */
    bool reread_last;
};

struct setup {
    size_t references;
    struct config *config;
    struct lane *lanes;
    size_t lane_count;
};

/* Gets the setup's one reference, or NULL and why. */
typedef void setup_callback(struct setup *setup, const struct error *error, void *context);

/* Takes over `config`. `on_end` is called from the loop. */
void setup_load(uv_loop_t *loop, struct pool *pool, struct config *config, setup_callback *on_end,
                void *context);

struct setup *setup_hold(struct setup *setup);
void setup_release(struct setup *setup);

#endif
