/*
 * Single files. The functions without a `struct error` stand in for system calls: they fail with
 * errno set, and the caller, who knows the file's name, words the message.
 */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "lib/buffer.h"
#include "lib/error.h"

#include <stdint.h>
#include <sys/stat.h>

/* Enough of a file's status to notice that it was changed or replaced. */
struct file_identity {
    uint64_t inode;
    uint64_t size;
    int64_t modified; /* mtime, in nanoseconds */
    int64_t changed;  /* ctime, which a rename also sets */
};

struct file_identity file_identify(const struct stat *status);
bool file_is_unchanged(const struct file_identity *was, const struct stat *status);

/* The identity as one number, for where it need only be compared. */
uint64_t file_fingerprint(const struct stat *status);

/* Closes `*fd` unless it is -1, and sets it to -1. Keeps errno. */
void file_close(int *fd);

/* Opens a regular file for reading. Never follows a link, and never waits on a pipe. */
int file_open_regular(int folder, const char *name, struct stat *status);

/* A file in `folder` that has no name, so that nothing of it is ever left behind. */
int file_open_scratch(const char *folder);

/*
 * Waits for flock's `operation` on a folder, or on a file that it makes if need be. Returns the
 * descriptor that holds the lock.
 */
int file_lock(const char *path, int operation, struct error *error);

bool file_write(int fd, const void *data, size_t length);

/* Appends what is left to read. Fails with EFBIG if that is more than `limit` bytes. */
bool file_read(int fd, size_t limit, struct buffer *contents);

/* Appends the whole file at `path`, which may have at most `limit` bytes. */
bool file_load(const char *path, size_t limit, struct buffer *contents, struct error *error);

/* Writes `length` bytes of `from`, starting at `offset`, to `to`. */
bool file_copy_range(int from, uint64_t offset, uint64_t length, int to);

/* Writes all of the file `from`. Fails if it is over `limit` bytes, or has changed since `seen`. */
bool file_copy_steady(int from, const struct stat *seen, const char *name, uint64_t limit, int to,
                      struct error *error);

/* Sets `*same` to whether two files hold the same bytes. */
bool file_compare(int one, int other, bool *same);

/* Makes a new file with the contents, mtime and, where allowed, owner of `from`. Returns it. */
int file_clone(int from, int folder, const char *name);

/* Renames, but fails with EEXIST instead of replacing anything. */
bool file_rename_new(int from_folder, const char *from, int to_folder, const char *to);

/* Whether other machines or programs can change this filesystem without the kernel's knowing. */
bool file_is_remote(int fd);

enum file_writers {
    FILE_WRITERS_UNKNOWN, /* it takes the file's owner, or CAP_LEASE, to ask */
    FILE_WRITERS_NONE,
    FILE_WRITERS_SOME
};

/* Whether anyone has this local file open for writing. The process must ignore SIGIO. */
enum file_writers file_writers(int fd);

#endif
