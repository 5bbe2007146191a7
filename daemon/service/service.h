/* The daemon: one loop that hands jobs from stage to stage until it is told to stop. */
#ifndef SERVICE_SERVICE_H
#define SERVICE_SERVICE_H

#include "service/hooks.h"

#include <stdbool.h>
#include <stdint.h>

struct service_options {
    const char *config_file; /* as for config_load */
    const char *root;
    const struct hooks *hooks;
    bool once; /* handle what is in the inbox, and stop */

    /* Called as work goes on, with how many files are finished and how many are left; or NULL. */
    void (*on_progress)(uint64_t finished, uint64_t left);
};

enum service_end {
    SERVICE_STOPPED,
    SERVICE_LEFT_WORK,  /* with `once`: a file was refused, or couldn't be handled */
    SERVICE_NOT_STARTED /* the log says why */
};

enum service_end service_run(const struct service_options *options);

#endif
