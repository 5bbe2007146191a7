/*
 * With a cgroup, the kernel itself holds a program to its memory, what it has in pipes and page
 * tables included. Verdicts go by the same measure either way: the memory that it has touched.
 */
#include "base/file.h"
#include "judge/runner/box.h"
#include "lib/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    KERNEL_SHARE = 64 << 20 /* bytes, beyond the program's own and its files */
};

static bool set(int group, const char *name, const char *text)
{
    int fd = openat(group, name, O_WRONLY | O_CLOEXEC);
    bool good = fd >= 0 && file_write(fd, text, strlen(text));
    file_close(&fd);
    return good;
}

/* What follows `start` in a short file; or "". */
static const char *find(int folder, const char *name, const char *start, char text[BUFSIZ])
{
    int fd = openat(folder, name, O_RDONLY | O_CLOEXEC);
    ssize_t length = fd >= 0 ? read(fd, text, BUFSIZ - 1) : 0;
    file_close(&fd);
    text[length > 0 ? length : 0] = '\0';
    const char *found = strstr(text, start);
    return found != NULL ? found + strlen(start) : "";
}

bool cgroup_open(struct box *box, struct error *error)
{
    char text[BUFSIZ];
    const char *own = find(box->host_proc, "self/cgroup", "0::", text);
    char *path = text_format("/sys/fs/cgroup%.*s", (int)strcspn(own, "\n"), own);
    int top = open(path, O_PATH | O_CLOEXEC);
    /* A group that shares out its controllers can have no process of its own. */
    bool good = *find(top, "cgroup.controllers", "memory", text) == '\0' ||
                (mkdirat(top, "runner", S_IRWXU) == 0 && mkdirat(top, "programs", S_IRWXU) == 0 &&
                 set(top, "runner/cgroup.procs", "0") &&
                 set(top, "cgroup.subtree_control", "+memory +pids") &&
                 (box->cgroup = openat(top, "programs", O_PATH | O_CLOEXEC)) >= 0) ||
                error_system(error, "can't use %s", path);
    file_close(&top);
    free(path);
    return good;
}

bool cgroup_limit(const struct box *box, const struct run_limits *limits, struct error *error)
{
    if (box->cgroup < 0) {
        return true;
    }
    char memory[32];
    char tasks[32];
    snprintf(memory, sizeof memory, "%" PRId64, limits->memory + 3 * limits->output + KERNEL_SHARE);
    snprintf(tasks, sizeof tasks, "%d", BOX_TASK_LIMIT);
    set(box->cgroup, "memory.swap.max", "0"); /* which a kernel with no swap lacks */
    return (set(box->cgroup, "memory.max", memory) && set(box->cgroup, "pids.max", tasks)) ||
           error_system(error, "can't limit its cgroup");
}

bool cgroup_join(const struct box *box)
{
    return box->cgroup < 0 || set(box->cgroup, "cgroup.procs", "0");
}

int64_t cgroup_count_kills(const struct box *box)
{
    char text[BUFSIZ];
    return box->cgroup >= 0
               ? strtoll(find(box->cgroup, "memory.events", "oom_kill ", text), NULL, 10)
               : 0;
}
