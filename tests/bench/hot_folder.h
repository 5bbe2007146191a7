/* What the hot folder's floor and its driver share. */
#ifndef BENCH_HOT_FOLDER_H
#define BENCH_HOT_FOLDER_H

#include "must.h"

#include <fcntl.h>
#include <sys/inotify.h>
#include <unistd.h>

/* Below the root, as graderd has them. */
#define INBOX "inbox/vote"
#define OUTBOX "outbox/vote"
#define DONE "done/vote"

enum {
    SMALL_FILE_SIZE = 64
};

static inline int open_folder(const char *path)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    must(fd >= 0, path);
    return fd;
}

/* An inotify descriptor that tells of each rename into the folder. */
static inline int watch_arrivals(const char *path, bool are_written)
{
    int fd = inotify_init1(IN_CLOEXEC);
    must(fd >= 0 && inotify_add_watch(fd, path, are_written ? IN_CLOSE_WRITE : IN_MOVED_TO) >= 0,
         path);
    return fd;
}

static inline void read_small_file(int folder, const char *name, char text[SMALL_FILE_SIZE])
{
    int fd = openat(folder, name, O_RDONLY | O_CLOEXEC);
    ssize_t length = fd >= 0 ? read(fd, text, SMALL_FILE_SIZE - 1) : -1;
    must(length >= 0, name);
    text[length] = '\0';
    close(fd);
}

/* Returns the new file, still open. */
static inline int write_small_file(int folder, const char *name, const char *text)
{
    int fd = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    must(fd >= 0 && write(fd, text, strlen(text)) == (ssize_t)strlen(text), name);
    return fd;
}

#endif
