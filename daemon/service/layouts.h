/* The solvers of the layouts that were used lately. A missing one is loaded from the store. */
#ifndef SERVICE_LAYOUTS_H
#define SERVICE_LAYOUTS_H

#include "service/layout_trial.h"
#include "service/setup.h"

struct stages;

struct ready_layout {
    uint64_t stamp;
    struct solver *base; /* the queue's own solver, which a reload replaces */
    int64_t used_at;

    /* From its trial. */
    enum layout_verdict verdict;
    struct stored_layout layout; /* only the names */
    struct solver *solver;
    struct error error;
};

enum {
    /* More exams than are ever scanned at once. Each holds a few descriptors, and idle workers. */
    LAYOUTS_KEPT = 16
};

/* `{0}` is empty. */
struct layouts {
    struct ready_layout ready[LAYOUTS_KEPT]; /* a vacant one has no base */
    bool loading;
    bool changing; /* a dropped layout is being handled; they go one at a time */
    bool has_news; /* whatever waited for a layout should look again */
};

/*
 * The layout at `place` for the file `path`, which lasts until the loop goes on; or NULL while it
 * is being loaded. Trouble that may pass is reported only once.
 */
const struct ready_layout *layouts_get(struct stages *stages, const struct lane *lane,
                                       const char *path, const struct layout_place *place);

/* Takes over the layout and the solver of a trial that has ended. */
void layouts_keep(struct layouts *layouts, uint64_t stamp, struct solver *base,
                  struct layout_trial *trial);

/* Frees those that have lain unused. Returns when that is next due, or INT64_MAX. */
int64_t layouts_expire(struct layouts *layouts);

void layouts_clear(struct layouts *layouts);

#endif
