#include "workers/child/sandbox.h"

#include "base/file.h"
#include "base/resource_limits.h"
#include "lib/memory.h"
#include "workers/child/filter.h"
#include "workers/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    DESCRIPTOR_LIMIT = 256,
    /* Address space that is reserved or read-only: libraries, option files and malloc's arenas. */
    MAPPING_ALLOWANCE = 1024 * 1024 * 1024
};

/* The system's libraries and fonts, and two harmless devices. */
static const char *const READABLE[] = {
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/etc/ld.so.cache",
    "/etc/fonts",
    "/usr/share/fonts",
    "/usr/share/fontconfig",
    "/usr/share/poppler",
    "/usr/local/share/fonts",
    "/var/cache/fontconfig",
    "/dev/null",
    "/dev/urandom",
};

static bool die_with_daemon(struct error *error)
{
    /* If it is gone already, the closed channel ends the worker. */
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 || error_system(error, "PR_SET_PDEATHSIG");
}

/* Whoever started the daemon may have left descriptors open. */
static void close_inherited(void)
{
    if (close_range(PROTOCOL_PLUGIN_FD + 1, ~0U, 0) != 0) {
        long highest = sysconf(_SC_OPEN_MAX);
        for (int fd = PROTOCOL_PLUGIN_FD + 1; fd < highest; fd++) {
            close(fd);
        }
    }
}

static bool limit_resources(uint64_t memory, uint64_t max_input, struct error *error)
{
    /* The limits come on top of what is mapped already, which under ASan is terabytes. */
    struct buffer statm = {0};
    if (!file_load("/proc/self/statm", 4096, &statm, error)) {
        return false;
    }
    uint64_t bytes[6];
    char *next = statm.data;
    for (size_t i = 0; i < COUNT_OF(bytes); i++) {
        bytes[i] = strtoull(next, &next, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
    }
    buffer_free(&statm);
    uint64_t mapped = bytes[0];
    uint64_t data = bytes[5];

    bool lowered =
        resource_limits_set(RLIMIT_DATA, data + memory) &&
        resource_limits_set(RLIMIT_AS, mapped + memory + max_input + MAPPING_ALLOWANCE) &&
        resource_limits_set(RLIMIT_NOFILE, DESCRIPTOR_LIMIT) &&
        resource_limits_set(RLIMIT_CORE, 0) && resource_limits_set(RLIMIT_FSIZE, 0);
    return lowered || error_system(error, "setrlimit");
}

/* Emptying the permitted and inheritable sets empties the ambient set too. */
static bool drop_privileges(struct error *error)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct nothing[_LINUX_CAPABILITY_U32S_3] = {{0}};
    if (syscall(SYS_capset, &header, nothing) != 0) {
        return error_system(error, "capset");
    }
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 || error_system(error, "no_new_privs");
}

bool sandbox_has_landlock(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) >= 1;
}

static bool allow_reading(int ruleset, const char *path)
{
    struct landlock_path_beneath_attr rule = {
        .allowed_access = LANDLOCK_ACCESS_FS_READ_FILE,
        .parent_fd = open(path, O_PATH | O_CLOEXEC),
    };
    struct stat status;
    if (rule.parent_fd < 0) {
        return errno == ENOENT || errno == EACCES;
    }
    if (fstat(rule.parent_fd, &status) == 0 && S_ISDIR(status.st_mode)) {
        rule.allowed_access |= LANDLOCK_ACCESS_FS_READ_DIR;
    }
    long added = syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
    return added == 0;
}

static bool confine_files(struct error *error)
{
    if (!sandbox_has_landlock()) {
        return true;
    }
    /* Every right of Landlock's first version. The filter refuses the calls behind later ones. */
    struct landlock_ruleset_attr handled = {
        .handled_access_fs = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    };
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool confined = ruleset >= 0;
    for (size_t i = 0; confined && i < COUNT_OF(READABLE); i++) {
        confined = allow_reading(ruleset, READABLE[i]);
    }
    confined = confined && syscall(SYS_landlock_restrict_self, ruleset, 0) == 0;
    file_close(&ruleset);
    return confined || error_system(error, "Landlock");
}

bool sandbox_enter(uint64_t memory, uint64_t max_input, struct error *error)
{
    close_inherited();
    resource_limits_volunteer_for_oom_killer();
    bool entered = limit_resources(memory, max_input, error) && drop_privileges(error) &&
                   die_with_daemon(error) && confine_files(error) && filter_install(error);
    return entered || error_prefix(error, "can't set up the sandbox");
}
