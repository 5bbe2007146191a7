/* Extension: solve a file of many pages in parts, which run on several workers at once. */
#ifndef GRADERD_SPLIT_H
#define GRADERD_SPLIT_H

#include <graderd/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRADERD_SPLIT "split/1"

#define GRADERD_MAX_PARTS 65536

struct graderd_split {
    size_t size;
    const char *id; /* GRADERD_SPLIT */

    /*
     * Sets `*parts`, from 1 to GRADERD_MAX_PARTS. `solve` then runs once per part, each with the
     * whole input and its own timeout, and the results are joined in the parts' order. If one
     * part fails, the file fails.
     */
    graderd_status (*split)(const struct graderd_host *host, const struct graderd_job *job,
                            size_t *parts);
};

#ifdef __cplusplus
}
#endif

#endif
