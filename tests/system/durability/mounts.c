#include "mounts.h"

#include <sched.h>
#include <stddef.h>
#include <sys/mount.h>

bool mounts_go_private(void)
{
    return unshare(CLONE_NEWNS) == 0 && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
}
