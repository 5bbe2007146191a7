/* Extension: check the options and do slow set-up once, instead of once per file. */
#ifndef GRADERD_PREPARE_H
#define GRADERD_PREPARE_H

#include <graderd/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRADERD_PREPARE "prepare/1"

struct graderd_prepare {
    size_t size;
    const char *id; /* GRADERD_PREPARE */

    /*
     * Runs before a worker's first job, and when a config is checked, so that GRADERD_BAD_OPTIONS
     * stops the config from being used. `*prepared` comes back in every job. It is never freed:
     * a worker serves one set of options, and then exits.
     *
     * If it fails after asking `file` for a file beside an option that the host hadn't read yet,
     * the host reads that file and calls it again.
     */
    graderd_status (*prepare)(const struct graderd_host *host, void **prepared);
};

#ifdef __cplusplus
}
#endif

#endif
