/* The linker sends the program's calls of each NAME below to __wrap_NAME. */
#include "faults.h"

#include "lib/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static long setting(const char *name)
{
    const char *value = getenv(name); /* a worker's environment has none */
    return value != NULL ? strtol(value, NULL, 10) : 0;
}

/* A grader doesn't run in the test's folder. */
static const char *locate(char path[PATH_MAX], const char *name)
{
    snprintf(path, PATH_MAX, "%s/%s", getenv(FAULT_FOLDER), name);
    return path;
}

int __real_openat64(int at, const char *name, int flags, ...);

static atomic_long *calls;

/* The daemon and its graders share one count, so that a fault fires once, in any of them. */
__attribute__((constructor)) static void share_count(void)
{
    if (setting(FAULT_KIND) != 0) {
        char path[PATH_MAX];
        int fd = __real_openat64(AT_FDCWD, locate(path, FAULT_COUNT), O_RDWR | O_CLOEXEC);
        calls = mmap(NULL, sizeof *calls, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
        close(fd);
    }
}

/* Returns whether the call must fail, with `cause` in errno. */
static bool fires(bool changes_disk, int cause)
{
    long kind = setting(FAULT_KIND);
    if (kind == 0 || kind >= FAULT_HOLD || (kind != FAULT_ERROR && !changes_disk) ||
        ++*calls != setting(FAULT_AT)) {
        return false;
    }
    fputs(FAULT_FIRED "\n", stderr);
    if (kind == FAULT_POWER_CUT) {
        static const char *const DISKS[] = {FAULT_DISKS};
        for (size_t i = 0; i < COUNT_OF(DISKS); i++) {
            char disk[PATH_MAX];
            fault_cut_power(locate(disk, DISKS[i]));
        }
    }
    if (kind != FAULT_ERROR) {
        raise(kind == FAULT_FREEZE ? SIGSTOP : SIGKILL);
        return false;
    }
    errno = cause;
    return true;
}

/* Returns true, as a rename changes the disk. */
static bool dawdle(void)
{
    if (setting(FAULT_KIND) == FAULT_HOLD && ++*calls == setting(FAULT_AT)) {
        fputs(FAULT_FIRED "\n", stderr);
        char gate[PATH_MAX];
        while (access(locate(gate, FAULT_GATE), F_OK) == 0) {
            usleep(2000);
        }
    }
    return true;
}

#define UNWRAP(...) __VA_ARGS__
#define WRAP(type, name, parameters, arguments, changes_disk, cause)                               \
    type __real_##name(UNWRAP parameters);                                                         \
    type __wrap_##name(UNWRAP parameters);                                                         \
    type __wrap_##name(UNWRAP parameters)                                                          \
    {                                                                                              \
        return fires(changes_disk, cause) ? -1 : __real_##name(UNWRAP arguments);                  \
    }

WRAP(ssize_t, write, (int fd, const void *data, size_t size), (fd, data, size), true, ENOSPC)
WRAP(int, fsync, (int fd), (fd), true, EIO)
WRAP(int, fdatasync, (int fd), (fd), true, EIO)
WRAP(int, syncfs, (int fd), (fd), true, EIO)
WRAP(int, mkdirat, (int at, const char *name, mode_t mode), (at, name, mode), true, ENOSPC)
WRAP(int, unlinkat, (int at, const char *name, int flags), (at, name, flags), true, EIO)
WRAP(int, renameat, (int at, const char *from, int to_at, const char *to), (at, from, to_at, to),
     dawdle(), ENOSPC)
WRAP(int, renameat2, (int at, const char *from, int to_at, const char *to, unsigned flags),
     (at, from, to_at, to, flags), dawdle(), ENOSPC)
WRAP(ssize_t, pread64, (int fd, void *data, size_t size, off_t offset), (fd, data, size, offset),
     false, EIO)
WRAP(int, fstatat64, (int at, const char *name, struct stat *status, int flags),
     (at, name, status, flags), false, ENOMEM)
WRAP(int, socketpair, (int domain, int type, int protocol, int *ends),
     (domain, type, protocol, ends), false, EMFILE)
WRAP(ssize_t, sendmsg, (int fd, const struct msghdr *message, int flags), (fd, message, flags),
     false, ENOBUFS)

unsigned __real_alarm(unsigned seconds);
unsigned __wrap_alarm(unsigned seconds);

unsigned __wrap_alarm(unsigned seconds)
{
    if (setting(FAULT_KIND) == FAULT_TIME_OUT && seconds > 0 && ++*calls == setting(FAULT_AT)) {
        raise(SIGALRM);
    }
    return __real_alarm(seconds);
}

int __wrap_openat64(int at, const char *name, int flags, ...);
int __wrap_open64(const char *name, int flags, ...);

static int open_or_fail(int at, const char *name, int flags, va_list rest)
{
    bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    return fires(creates, creates ? ENOSPC : EMFILE) ? -1 : __real_openat64(at, name, flags, mode);
}

int __wrap_openat64(int at, const char *name, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int fd = open_or_fail(at, name, flags, rest);
    va_end(rest);
    return fd;
}

int __wrap_open64(const char *name, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int fd = open_or_fail(AT_FDCWD, name, flags, rest);
    va_end(rest);
    return fd;
}
