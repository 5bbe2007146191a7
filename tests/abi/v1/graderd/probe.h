/* Extension: recognise a file by its content, so that it can be dropped outside any queue. */
#ifndef GRADERD_PROBE_H
#define GRADERD_PROBE_H

#include <graderd/plugin.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GRADERD_PROBE "probe/1"

typedef int32_t graderd_likeness;
enum {
    GRADERD_NOT_MINE = 1,
    GRADERD_MAYBE_MINE = 2, /* it could be the start of an input, or one with a mistake */
    GRADERD_MINE = 3
};

struct graderd_probe {
    size_t size;
    const char *id; /* GRADERD_PROBE */

    /*
     * Looks at as little of the input as it can. The first queue to say GRADERD_MINE gets the
     * file, or else the first to say GRADERD_MAYBE_MINE. Anything written or diagnosed is dropped.
     */
    graderd_likeness (*probe)(const struct graderd_host *host, const struct graderd_job *job);
};

#ifdef __cplusplus
}
#endif

#endif
