/* The paths that a batch's jobs are about to use, which aren't on disk to be seen yet. */
#ifndef SPOOL_PLANNED_PATHS_H
#define SPOOL_PLANNED_PATHS_H

#include "spool/batch.h"

enum path_use {
    USE_INPUT = 1 << 0,
    USE_RESULT = 1 << 1,
    USE_FOLDER = 1 << 2
};

/* Start with `{0}`, and end with planned_paths_free. */
struct planned_paths {
    void *tree;
};

/* Books the item's final path, its results' paths and the folders above them. They are copied. */
void planned_paths_add(struct planned_paths *planned_paths, const struct item *item);

/* Whether `path` is booked for any of these uses. */
bool planned_paths_have(const struct planned_paths *planned_paths, const char *path, unsigned uses);

void planned_paths_free(struct planned_paths *planned_paths);

#endif
