/*
 * Replaces a set of files in one folder of the outbox. Each is written under a dot name, all are
 * synced, and then each is renamed, so a reader or a crash never meets part of one.
 */
#ifndef GRADING_SHELF_H
#define GRADING_SHELF_H

#include "base/tree.h"

/* Start with shelf_open; end with shelf_close, even after a failure. */
struct shelf {
    struct tree tree;
    char *path; /* for messages */
    int fd;     /* -1 if the folder isn't there, and so has nothing to remove */
    struct sync_set changes;
    char **staged;
    size_t staged_count;
    size_t placed_count;
};

/* The folder is `path` below the outbox. It is made only if `make`. */
bool shelf_open(struct shelf *shelf, const char *outbox, const char *path, bool make,
                struct error *error);

/* An empty file that is to become `name`. Pass it on to shelf_keep or shelf_drop. */
int shelf_stage(struct shelf *shelf, const char *name, struct error *error);

/* These close the file. The files that are kept get their names in that order. */
void shelf_keep(struct shelf *shelf, const char *name, int fd);
void shelf_drop(struct shelf *shelf, const char *name, int fd);

/* Whether the file `name` already holds what `fd` does. */
bool shelf_has_same(const struct shelf *shelf, const char *name, int fd);

/* Removes the file, and what a crash left of its staging. */
bool shelf_remove(struct shelf *shelf, const char *name, struct error *error);

/* The name that a staged file is to get, or NULL if `name` isn't that of one. */
const char *shelf_staged_for(const char *name);

/* Returns once the files have their names, and all changes are on disk. */
bool shelf_commit(struct shelf *shelf, struct error *error);

/* Deletes whatever is still staged. */
void shelf_close(struct shelf *shelf);

#endif
