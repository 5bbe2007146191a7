/* Runs the spool's expiry off the loop, as often as `keep` calls for. */
#ifndef SERVICE_JANITOR_H
#define SERVICE_JANITOR_H

#include "service/job.h"

#include <stdatomic.h>

/* `{0}` is a janitor whose first sweep is due. */
struct janitor {
    struct setup *setup; /* held while a sweep runs; else NULL */
    int64_t last_sweep;
    atomic_bool cancelled; /* set it to cut short this sweep and any later one */
    uv_work_t work;
    size_t deleted;
    bool succeeded;
    struct error error;
};

/* Starts a sweep if one is due. Returns when the next is, or INT64_MAX if that isn't known. */
int64_t janitor_advance(struct janitor *janitor, struct stages *stages);

#endif
