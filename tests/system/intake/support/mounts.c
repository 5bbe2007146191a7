#include "support/mounts.h"

#include "harness/harness.h"

#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *mounted;

void require_mounts(void)
{
    static bool isolated;
    isolated = isolated ||
               (unshare(CLONE_NEWNS) == 0 && mount("", "/", "", MS_REC | MS_PRIVATE, NULL) == 0);
    require(isolated, "the right to mount");
}

void mount_tmpfs(const char *folder)
{
    require_mounts();
    assert_int_equal(mount("tmpfs", folder, "tmpfs", 0, NULL), 0);
    mounted = folder;
}

static dev_t device_of(const char *path)
{
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_dev;
}

void mount_bindfs(const char *behind, const char *folder)
{
    require_mounts();
    require_program("bindfs");
    require(access("/dev/fuse", R_OK | W_OK) == 0, "/dev/fuse");
    run("mkdir", "-p", behind, folder);
    /* By default the kernel remembers a file's size for longer than the tests' `grace`. */
    const struct process *bindfs =
        start_server(COMMAND("bindfs", "-f", "-o", "attr_timeout=0", behind, folder));
    WAIT_UNTIL(device_of(folder) != device_of(behind) || process_has_exited(bindfs));
    require(!process_has_exited(bindfs), formatted("FUSE: %s", process_errors(bindfs)));
    mounted = folder;
}

void unmount(void)
{
    const char *folder = mounted;
    mounted = NULL;
    assert_int_equal(umount2(folder, MNT_DETACH), 0);
}

int mounts_clean_up(void **state)
{
    if (mounted != NULL) {
        unmount();
    }
    return machine_clean_up(state);
}
