#include "intake/route.h"

#include <fnmatch.h>
#include <string.h>

size_t route_file(const struct config *config, const char *folder, const char *name)
{
    const struct config_queue *owner = config_find_queue(config, folder, strcspn(folder, "/"));
    if (owner != NULL) {
        return (size_t)(owner - config->queues);
    }
    for (size_t i = 0; i < config->queue_count; i++) {
        const struct config_queue *queue = &config->queues[i];
        for (size_t j = 0; j < queue->pattern_count; j++) {
            /* Scanners like to write SCAN0001.PDF. */
            if (fnmatch(queue->patterns[j], name, FNM_CASEFOLD) == 0) {
                return i;
            }
        }
    }
    return config->queue_count;
}
