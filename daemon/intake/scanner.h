/*
 * Reads the inbox's folders into the index, a little on each turn of the loop, and keeps an
 * inotify watch on each. Scans are what finds every file; events only make it faster.
 */
#ifndef INTAKE_SCANNER_H
#define INTAKE_SCANNER_H

#include "intake/index.h"

#include <dirent.h>

struct scanner {
    struct index *index;
    int inotify;   /* borrowed; -1 to watch nothing */
    void *watches; /* a tsearch tree of the folders' watch descriptors */
    uv_idle_t idle;
    TAILQ_HEAD(, folder) pending;
    struct folder *current;
    DIR *listing;
    bool short_of_watches;
    bool short_of_descriptors;
};

/* The caller closes `idle`. */
void scanner_open(struct scanner *scanner, uv_loop_t *loop, struct index *index, int inotify);

bool scanner_is_busy(const struct scanner *scanner);

void scanner_request(struct scanner *scanner, struct folder *folder);

/* Requests a scan of every folder or, without `all`, of those that give no events. */
void scanner_request_many(struct scanner *scanner, bool all);

/* Adds the folder `name` to the index if it is new, and requests a scan of it. */
void scanner_discover(struct scanner *scanner, struct folder *parent, const char *name);

/* Forgets a folder and all below it. The inbox itself is only emptied. */
void scanner_forget(struct scanner *scanner, struct folder *folder);

/* The folder that has this watch descriptor, or NULL. */
struct folder *scanner_find_watch(const struct scanner *scanner, int watch);

#endif
