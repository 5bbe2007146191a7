/* Loads a plugin into this process, for good, and reads what it declares. */
#ifndef WORKERS_CHILD_LOADER_H
#define WORKERS_CHILD_LOADER_H

#include "lib/buffer.h"
#include "lib/error.h"

#include <graderd/plugin.h>

/*
 * Goes through an array of the ABI's structs, which may be NULL. Each entry's own size is the
 * step to the next, since the plugin may have been built when the struct was shorter or longer.
 */
#define LOADER_FOREACH(entry, first)                                                               \
    for ((entry) = (first); (entry) != NULL && (entry)->size != 0;                                 \
         (entry) = (const void *)((const char *)(entry) + (entry)->size))

/* The plugin, once all that it declares has been checked. The error leaves out the path. */
const struct graderd_plugin *loader_open(const char *path, struct error *error);

/* The plugin's struct for an extension, or NULL. */
const void *loader_extension(const struct graderd_plugin *plugin, const char *id);

/* Appends the plugin's name, version, options, extensions and tools as a JSON object. */
void loader_describe(const struct graderd_plugin *plugin, struct buffer *json);

#endif
