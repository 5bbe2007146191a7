#include "workers/child/filter.h"

#include "lib/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* By name, since architectures differ in which of them exist. */
static const char ALLOWED[] =
    /* descriptors that it has */
    "read readv pread64 write writev sendmsg recvmsg lseek _llseek close dup dup2 dup3 "
    "fadvise64 getdents64 poll ppoll select pselect6 "
    /* looking at files */
    "stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx statfs fstatfs access "
    "faccessat faccessat2 readlink readlinkat getcwd "
    /* memory */
    "brk munmap mremap mprotect madvise membarrier "
    /* its own threads and signals */
    "futex futex_time64 set_robust_list set_tid_address rseq sched_yield sched_getaffinity "
    "rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall pause exit "
    "exit_group "
    /* time, and facts about itself */
    "clock_gettime clock_gettime64 clock_getres gettimeofday time times nanosleep "
    "clock_nanosleep clock_nanosleep_time64 getrandom getpid getppid gettid getuid geteuid getgid "
    "getegid getrlimit ugetrlimit getrusage getcpu uname sysinfo";

/* A call that is allowed only where (argument & mask) == value. */
struct condition {
    const char *call;
    unsigned argument;
    uint64_t mask;
    uint64_t value;
};

static int allow(scmp_filter_ctx filter, const struct condition *condition)
{
    int call = seccomp_syscall_resolve_name(condition->call);
    struct scmp_arg_cmp comparison = {condition->argument, SCMP_CMP_MASKED_EQ, condition->mask,
                                      condition->value};
    if (call == __NR_SCMP_ERROR) {
        return 0;
    }
    return seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, condition->mask != 0, &comparison);
}

static int add_rules(scmp_filter_ctx filter)
{
    const uint64_t self = (uint64_t)getpid();
    const uint64_t writing = O_ACCMODE | O_CREAT | O_TRUNC;
    /* Shared anonymous memory and growing stacks would escape the limit on memory. */
    const uint64_t unaccounted = MAP_SHARED | MAP_GROWSDOWN;
    const struct condition conditions[] = {
        {"open", 1, writing, O_RDONLY},
        {"openat", 2, writing, O_RDONLY},
        {"mmap", 3, unaccounted, 0},
        {"mmap", 3, MAP_ANONYMOUS | MAP_GROWSDOWN, 0},
        {"mmap2", 3, unaccounted, 0},
        {"mmap2", 3, MAP_ANONYMOUS | MAP_GROWSDOWN, 0},
        {"clone", 0, CLONE_THREAD, CLONE_THREAD},
        {"kill", 0, UINT32_MAX, self},
        {"tgkill", 0, UINT32_MAX, self},
        {"prlimit64", 2, UINT64_MAX, 0}, /* to read a limit, not to set one */
        /* Not F_SETOWN or F_SETLEASE, which send signals and hold up other processes. */
        {"fcntl", 1, UINT32_MAX, F_GETFD},
        {"fcntl", 1, UINT32_MAX, F_SETFD},
        {"fcntl", 1, UINT32_MAX, F_GETFL},
        {"fcntl", 1, UINT32_MAX, F_DUPFD_CLOEXEC},
    };
    /* The flags of clone3 are out of a filter's sight. On ENOSYS, libc uses clone. */
    int status = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    for (size_t i = 0; status == 0 && i < COUNT_OF(conditions); i++) {
        status = allow(filter, &conditions[i]);
    }
    char names[sizeof ALLOWED];
    memcpy(names, ALLOWED, sizeof names);
    for (char *rest = names; status == 0 && rest != NULL;) {
        status = allow(filter, &(struct condition){.call = strsep(&rest, " ")});
    }
    return status;
}

bool filter_install(struct error *error)
{
    /* An error rather than death, since libraries try calls that they can do without. */
    scmp_filter_ctx filter = memory_check(seccomp_init(SCMP_ACT_ERRNO(EPERM)));
    int status = add_rules(filter);
    if (status == 0) {
        status = seccomp_load(filter);
    }
    seccomp_release(filter);
    errno = -status;
    return status == 0 || error_system(error, "seccomp");
}
