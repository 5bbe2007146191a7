/*
 * Replaces a set of files in one folder. Each is written under a dot name, all are
 * synced, and then each is renamed, so a reader or a crash never meets part of one.
 */
#ifndef GRADING_STORE_STAGED_FILES_H
#define GRADING_STORE_STAGED_FILES_H

#include "base/tree.h"
#include "lib/arena.h"

/* Start with staged_open; end with staged_close, even after a failure. */
struct staged_files {
    struct tree tree;
    const char *path; /* for messages */
    int fd;           /* -1 if the folder isn't there, and so has nothing to remove */
    mode_t mode;      /* of new files; the caller may narrow it */
    struct sync_set changes;
    const char **staged; /* the names that are yet to be given */
    size_t staged_count;
    struct arena arena;
};

/* The folder is `path` below `root`. It is made only if `make`. */
bool staged_open(struct staged_files *files, const char *root, const char *path, bool make,
                 struct error *error);

/* An empty file that is to become `name`. Pass it on to staged_keep or staged_drop. */
int staged_stage(struct staged_files *files, const char *name, struct error *error);

/* These close the file. The files that are kept get their names in that order. */
void staged_keep(struct staged_files *files, const char *name, int fd);
void staged_drop(struct staged_files *files, const char *name, int fd);

/* Whether the file `name` already holds what `fd` does. */
bool staged_has_same(const struct staged_files *files, const char *name, int fd);

bool staged_remove(struct staged_files *files, const char *name, struct error *error);

/* Removes what a crash left staged. */
void staged_clear(const struct staged_files *files);

/* Returns once the files have their names, and all changes are on disk. */
bool staged_commit(struct staged_files *files, struct error *error);

/* Deletes whatever is still staged. */
void staged_close(struct staged_files *files);

/* Fails with errno. */
typedef bool staged_writer(int fd, const void *context);

/* All of those steps for one file, whose folders are made. */
bool staged_save(const char *root, const char *path, mode_t mode, staged_writer *write,
                 const void *context, struct error *error);

#endif
