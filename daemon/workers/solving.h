/* One file through one solver: split it if the plugin can, solve the parts, join the result. */
#ifndef WORKERS_SOLVING_H
#define WORKERS_SOLVING_H

#include "workers/pool.h"

/* From best to worst: of a file's parts, the worst decides. */
enum solving_end {
    SOLVING_ANSWERED,
    SOLVING_CUT_OFF,   /* refused, because the input ends too soon */
    SOLVING_REFUSED,   /* the plugin refused the input */
    SOLVING_BROKE,     /* refused, because the plugin failed, crashed or broke a limit */
    SOLVING_POSTPONED, /* there is no result, and the input isn't to blame: see `error` */
    SOLVING_CANCELLED
};

/* The caller owns it and all that it points to, and keeps them until `on_end`. */
struct solving {
    struct pool *pool;
    struct solver *solver;
    int input;
    uint64_t input_size;
    const char *name;
    bool with_sheets;
    bool unpacks;          /* an archive, if the plugin asks for that */
    struct result *result; /* empty at first; sealed at the end */
    void (*on_end)(struct solving *solving);
    void *context;

    enum solving_end end;
    struct error error;

    /* Private, and zero at first. */
    uint32_t parts;
    uint32_t parts_started;
    uint32_t parts_running;
    uint64_t output;
    bool *part_has_sheets;
    uint64_t page_kinds; /* of all the parts */
    const char *advice;
};

/*
 * Returns whether `on_end` will be called from the loop. If not, the file was too large, and
 * `end` and the result are already set.
 */
bool solving_start(struct solving *solving);

/* Refuses a file of `size` bytes if that is over `limit`, and returns whether it did. */
bool solving_refuse_oversized(struct result *result, uint64_t size, uint64_t limit);

#endif
