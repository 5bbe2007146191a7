/* The text file that Prometheus's node exporter picks up, if the config names one. */
#ifndef SERVICE_METRICS_H
#define SERVICE_METRICS_H

#include "service/job.h"

/* The caller sets `stages`, and opens and closes `timer`. */
struct metrics {
    struct stages *stages;
    uv_timer_t timer;
    char *written; /* what the file holds */
    bool failing;
};

/* Starts or stops writing, as the current config says. */
void metrics_configure(struct metrics *metrics);

/* Writes the last figures, while the stages are still open. */
void metrics_finish(struct metrics *metrics);

#endif
