/* The system calls that are refused. A list of allowed ones would break with each new libc. */
#include "base/file.h"
#include "judge/runner/box.h"
#include "lib/memory.h"

#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

static const char REFUSED[] =
    /* reaching others */
    "socket socketcall ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp "
    /* what would outlast a run, or hold memory that isn't counted */
    "shmget semget msgget ipc mq_open memfd_create memfd_secret add_key request_key keyctl "
    "inotify_init inotify_init1 fanotify_init io_setup "
    /* the box itself, and parts of the kernel that no solution needs */
    "unshare setns mount umount2 pivot_root chroot open_tree move_mount fsopen fsmount "
    "mount_setattr open_by_handle_at bpf perf_event_open userfaultfd io_uring_setup syslog sync "
    "syncfs vmsplice";

/* No single allocation that is this much, and twice the limit, can be meant to be used. */
static const uint64_t HOPELESS_SIZE = UINT64_C(4) << 30;

static int add_rules(scmp_filter_ctx filter, bool may_fork, uint64_t memory)
{
    const uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
    const uint64_t shared = MAP_SHARED | MAP_ANONYMOUS;
    const uint64_t wanted = MAP_ANONYMOUS | MAP_NORESERVE;
    /* The flags of clone3 are out of a filter's sight. On ENOSYS, libc uses clone. */
    int status = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0) |
                 seccomp_rule_add(filter, refuse, SCMP_SYS(clone), 1,
                                  SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_NEWUSER, CLONE_NEWUSER)) |
                 seccomp_rule_add(filter, refuse, SCMP_SYS(prlimit64), 1, SCMP_A0(SCMP_CMP_NE, 0));
    if (!may_fork) {
        /* Killing it makes that "memory limit exceeded", where NULL would give a crash. */
        status |= seccomp_rule_add(filter, SCMP_ACT_KILL_PROCESS, SCMP_SYS(mmap), 3,
                                   SCMP_A1(SCMP_CMP_GE, MAX(HOPELESS_SIZE, 2 * memory)),
                                   SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_WRITE, PROT_WRITE),
                                   SCMP_A3(SCMP_CMP_MASKED_EQ, wanted, MAP_ANONYMOUS)) |
                  seccomp_rule_add(filter, refuse, SCMP_SYS(mmap), 1,
                                   SCMP_A3(SCMP_CMP_MASKED_EQ, shared, shared)) |
                  seccomp_rule_add(filter, refuse, SCMP_SYS(clone), 1,
                                   SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0)) |
                  seccomp_rule_add(filter, refuse, SCMP_SYS(fork), 0) |
                  seccomp_rule_add(filter, refuse, SCMP_SYS(vfork), 0) |
                  seccomp_rule_add(filter, refuse, SCMP_SYS(socketpair), 0);
    }
    char names[sizeof REFUSED];
    memcpy(names, REFUSED, sizeof names);
    for (char *rest = names; status == 0 && rest != NULL;) {
        int call = seccomp_syscall_resolve_name(strsep(&rest, " "));
        status = call != __NR_SCMP_ERROR ? seccomp_rule_add(filter, refuse, call, 0) : 0;
    }
    return status;
}

/* They are compiled once, since that takes longer than a trivial run. */
bool filters_make(struct box *box, struct error *error)
{
    bool good = true;
    for (size_t may_fork = 0; good && may_fork < COUNT_OF(box->filters); may_fork++) {
        scmp_filter_ctx filter = memory_check(seccomp_init(SCMP_ACT_ALLOW));
        int fd = memfd_create("filter", MFD_CLOEXEC);
        good = fd >= 0 &&
               seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)) == 0 &&
               add_rules(filter, may_fork, (uint64_t)box->order.memory) == 0 &&
               seccomp_export_bpf(filter, fd) == 0 && lseek(fd, 0, SEEK_SET) == 0 &&
               file_read(fd, PASSING_SIZE_LIMIT, &box->filters[may_fork]);
        file_close(&fd);
        seccomp_release(filter);
    }
    return good || error_set(error, "can't make its filter of system calls");
}
