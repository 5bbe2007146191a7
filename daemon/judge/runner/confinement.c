#include "base/resource_limits.h"
#include "judge/runner/box.h"
#include "lib/memory.h"

#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/*
 * Memory counts once it is touched, which the watch sees. These only bound what is reserved, and so
 * the page tables. Java and Go reserve gigabytes that they never use.
 */
static const uint64_t SPARE_DATA = UINT64_C(5) << 30;
static const uint64_t SPARE_ADDRESSES = UINT64_C(64) << 30;

enum {
    OPEN_FILE_LIMIT = 256,
    SPARE_SECONDS = 2, /* for the watch to end it first */
    SECOND = 1000000
};

static bool set_limits(const struct run_limits *limits, int task_limit)
{
    const struct {
        int resource;
        uint64_t value;
    } all[] = {
        {RLIMIT_CPU, (uint64_t)limits->cpu / SECOND + SPARE_SECONDS},
        {RLIMIT_DATA, (uint64_t)limits->memory + SPARE_DATA},
        {RLIMIT_AS, (uint64_t)limits->memory + SPARE_ADDRESSES},
        {RLIMIT_STACK, RLIM_INFINITY}, /* any other would be each thread's size too */
        {RLIMIT_FSIZE, (uint64_t)limits->output + 1},
        {RLIMIT_NPROC, (uint64_t)task_limit},
        {RLIMIT_NOFILE, OPEN_FILE_LIMIT},
        {RLIMIT_SIGPENDING, OPEN_FILE_LIMIT},
        {RLIMIT_CORE, 0},
        {RLIMIT_MEMLOCK, 0},
    };
    bool good = true;
    for (size_t i = 0; good && i < COUNT_OF(all); i++) {
        good = resource_limits_set(all[i].resource, all[i].value);
    }
    return good;
}

bool confinement_enter(const struct box *box, const struct run_order *order, int task_limit,
                       struct error *error)
{
    const struct buffer *code = &box->filters[order->may_fork];
    struct sock_fprog filter = {(unsigned short)(code->length / sizeof(struct sock_filter)),
                                (struct sock_filter *)(void *)code->data};
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    return (setsid() >= 0 && cgroup_join(box) &&
            chdir(order->builds ? BOX_PROGRAM : BOX_SCRATCH) == 0 &&
            syscall(SYS_setresgid, BOX_USER, BOX_USER, BOX_USER) == 0 &&
            syscall(SYS_setresuid, BOX_USER, BOX_USER, BOX_USER) == 0 &&
            syscall(SYS_capset, &header, none) == 0 &&
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0 &&
            set_limits(&order->limits, task_limit)) ||
           error_system(error, "can't confine a program");
}

static bool sees_hidden_files(const struct box *box)
{
    bool sees = access("/etc/passwd", F_OK) == 0;
    for (size_t i = 0; !sees && i < box->order.hidden.count; i++) {
        const char *path = box->order.hidden.items[i];
        struct stat status;
        struct statfs use;
        sees = stat(path, &status) == 0 && !S_ISCHR(status.st_mode) && statfs(path, &use) == 0 &&
               use.f_files - use.f_ffree > 1;
    }
    return sees;
}

static bool can_fork(void)
{
    pid_t child = (pid_t)syscall(SYS_clone, SIGCHLD, NULL, NULL, NULL, NULL);
    if (child == 0) {
        _exit(0);
    }
    return child > 0;
}

static const char *const BREACHES[] = {
    NULL,
    "it can't be confined",
    "it can see other processes",
    "it can open a socket",
    "it can write to the system's files",
    "it can see files that are to be hidden",
    "it can mount",
    "it isn't held to its count of processes",
};

/* A place among the BREACHES. */
static int find_breach(const struct box *box)
{
    struct error error;
    struct run_order order = {.limits = {SECOND, SECOND, box->order.memory, 0}, .may_fork = true};
    if (!confinement_enter(box, &order, 1, &error)) {
        return 1;
    }
    const bool found[COUNT_OF(BREACHES)] = {
        [2] = getppid() != 1,
        socket(AF_INET, SOCK_STREAM, 0) >= 0,
        access("/usr", W_OK) == 0 || access("/", W_OK) == 0,
        sees_hidden_files(box),
        mount("none", BOX_SCRATCH, "tmpfs", 0, NULL) == 0,
        can_fork(),
    };
    const bool *first = memchr(found, true, sizeof found);
    return first != NULL ? (int)(first - found) : 0;
}

bool confinement_test(const struct box *box, struct error *error)
{
    int status = 0;
    pid_t probe = fork();
    if (probe == 0) {
        _exit(find_breach(box));
    }
    if (probe < 0 || waitpid(probe, &status, 0) < 0) {
        return error_system(error, "can't test itself");
    }
    size_t breach = WIFEXITED(status) ? (size_t)WEXITSTATUS(status) : 1;
    return status == 0 || error_set(error, "a program was tried in it, and %s",
                                    BREACHES[breach < COUNT_OF(BREACHES) ? breach : 1]);
}
