/* Copies of files in memory that nobody can change. The caller closes what is returned. */
#ifndef BASE_SEALED_H
#define BASE_SEALED_H

#include "lib/error.h"

#include <stddef.h>
#include <stdint.h>

/* An empty file in memory, to fill and then pass to sealed_finish. Fails with errno. */
int sealed_begin(void);

/* Returns the file, sealed, if it was `filled`. If not, closes it, keeps errno and gives -1. */
int sealed_finish(int file, bool filled);

/* Bytes in memory, and part of a file. Both fail with errno. */
int sealed_copy_bytes(const void *data, size_t length);
int sealed_copy_range(int file, uint64_t offset, uint64_t length);

/* Fails on a file that is huge, or that changes meanwhile. `name` is for the message. */
int sealed_copy(int file, const char *name, struct error *error);

/* The same for a path that the administrator gave, which may be a link. */
int sealed_copy_path(const char *path, struct error *error);

#endif
