/* Finds out whether a queue's plugin takes a layout, and makes the solver that reads with it. */
#ifndef SERVICE_LAYOUT_TRIAL_H
#define SERVICE_LAYOUT_TRIAL_H

#include "spool/layout_store.h"
#include "workers/pool.h"

/* The caller owns it and all that it points to, and keeps them until `on_end`. */
struct layout_trial {
    uv_loop_t *loop;
    struct pool *pool;
    const struct config *config;
    const struct solver *base;
    const char *folder;
    int input;        /* a file that was dropped in the folder; or -1 for its stored layout */
    const char *name; /* the dropped file's */
    void (*on_end)(struct layout_trial *trial);

    enum layout_verdict {
        LAYOUT_GOOD,
        LAYOUT_BAD,           /* from here on, `error` says why */
        LAYOUT_CUT_OFF,       /* it ends too soon */
        LAYOUT_LACKS_PICTURE, /* which `task.wanted.name` names */
        LAYOUT_BROKE,         /* the plugin crashed, or broke a limit */
        LAYOUT_POSTPONED,     /* the layout isn't to blame */
        LAYOUT_CANCELLED
    } verdict;
    struct stored_layout layout; /* these two are the caller's to free, whatever the verdict */
    struct solver *solver;
    struct error error;

    /* Private. */
    uv_work_t fetching;
    struct task task;
    struct result result;
};

/* `on_end` is called from the loop. */
void layout_trial_start(struct layout_trial *trial);

#endif
