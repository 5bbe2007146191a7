/*
 * The one way to make changes durable: add each file and folder that was changed to a set, and
 * flush the set before anything relies on them.
 */
#ifndef BASE_SYNC_H
#define BASE_SYNC_H

#include "lib/error.h"

#include <stddef.h>
#include <sys/types.h>

enum {
    SYNC_SET_SIZE = 12 /* descriptors held at once; a full set flushes itself */
};

/* Start with `{0}` or `{.wholesale = true}`. It holds descriptors until it is flushed. */
struct sync_set {
    /*
     * Sync whole filesystems instead of single files. That is far quicker for many files, but
     * also waits for what everyone else has written there.
     */
    bool wholesale;
    int failure; /* the first errno since the last flush */
    size_t count;
    struct sync_member {
        int fd;
        dev_t device;
        ino_t inode;
        bool whole_filesystem;
    } members[SYNC_SET_SIZE];
};

/* Call it after the change. The caller keeps `fd`, and may close it. */
void sync_add(struct sync_set *set, int fd);

/* The same for a file that is known to be on this device, which often spares a look at it. */
void sync_add_on(struct sync_set *set, int fd, dev_t device);

/* Whether all of a device's filesystem is to be synced. */
bool sync_covers(const struct sync_set *set, dev_t device);

/* Returns once all that was added is on disk. Either way, the set is empty again. */
bool sync_flush(struct sync_set *set, struct error *error);

#endif
