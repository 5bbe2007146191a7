#include "base/file.h"
#include "judge/runner/box.h"

#include <fcntl.h>
#include <grp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
    NAMESPACES =
        CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS
};

static bool set(pid_t first, const char *name, const char *text, int length)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", first, name);
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    bool good = fd >= 0 && file_write(fd, text, (size_t)length);
    file_close(&fd);
    return good;
}

/* Root would be exempt from the limit on processes, so its programs are nobody's. */
static bool map(pid_t first, const char *name, unsigned own)
{
    char text[64];
    if (geteuid() == 0 &&
        set(first, name, text, sprintf(text, "0 %u 1\n%d %d 1\n", own, BOX_USER, NOBODY))) {
        return true;
    }
    return set(first, name, text, sprintf(text, "%d %u 1\n", BOX_USER, own));
}

pid_t namespaces_enter(struct error *error)
{
    int mapped[2] = {-1, -1};
    if (geteuid() == 0) {
        setgroups(0, NULL); /* which fails only where root is itself a plain user's */
    }
    pid_t first = pipe2(mapped, O_CLOEXEC) == 0
                      ? (pid_t)syscall(SYS_clone, NAMESPACES | SIGCHLD, NULL, NULL, NULL, NULL)
                      : -1;
    if (first < 0) {
        error_system(error, "this system lets it make no user namespace");
    } else if (first == 0) {
        file_close(&mapped[1]);
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || read(mapped[0], &(char){0}, 1) != 1) {
            _exit(1);
        }
    } else if (!set(first, "setgroups", "deny", 4) || !map(first, "gid_map", getegid()) ||
               !map(first, "uid_map", geteuid()) || !file_write(mapped[1], "", 1)) {
        error_system(error, "can't map its user");
        first = -1;
    }
    file_close(&mapped[0]);
    file_close(&mapped[1]);
    return first;
}
