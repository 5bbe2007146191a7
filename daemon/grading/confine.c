#include "grading/confine.h"

#include "base/resource_limits.h"
#include "lib/memory.h"
#include "lib/records/orders.h"

#include <errno.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#define MEMORY_LIMIT RLIM_INFINITY /* ASan has mapped terabytes already */
#else
#define MEMORY_LIMIT ((rlim_t)4 << 30) /* bytes: over a million sheets of 100 questions */
#endif

static const char *const REFUSED[] = {"socket", "socketcall", "socketpair", "io_uring_setup",
                                      "execve", "execveat",   "ptrace",     "process_vm_writev"};

/* Loading a filter also rules out new privileges. */
static bool refuse_calls(struct error *error)
{
    scmp_filter_ctx filter = memory_check(seccomp_init(SCMP_ACT_ALLOW));
    int status = 0;
    for (size_t i = 0; status == 0 && i < COUNT_OF(REFUSED); i++) {
        int call = seccomp_syscall_resolve_name(REFUSED[i]);
        if (call != __NR_SCMP_ERROR) {
            status = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), call, 0);
        }
    }
    status = status == 0 ? seccomp_load(filter) : status;
    seccomp_release(filter);
    errno = -status;
    return status == 0 || error_system(error, "can't confine the grader: seccomp");
}

bool confine_grader(pid_t parent, struct error *error)
{
    if (parent != 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)) {
        return error_set(error, "the grader has lost its daemon");
    }
    close_range(GRADER_RECORD_FD + 1, ~0U, 0);
    resource_limits_volunteer_for_oom_killer();
    struct rlimit data;
    /* A core would hold a class's grades where nobody thinks to erase them. */
    if (getrlimit(RLIMIT_DATA, &data) != 0 ||
        !resource_limits_set(RLIMIT_DATA,
                             data.rlim_cur < MEMORY_LIMIT ? data.rlim_cur : MEMORY_LIMIT) ||
        !resource_limits_set(RLIMIT_CORE, 0)) {
        return error_system(error, "can't confine the grader: setrlimit");
    }
    return refuse_calls(error);
}
