#include "faults.h"

#include <fcntl.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's headers for programs don't have these yet. */
#define EXT4_IOC_SHUTDOWN _IOR('X', 125, uint32_t)
#define EXT4_GOING_FLAGS_NOLOGFLUSH 2

int fault_cut_power(const char *folder)
{
    int fd = (int)syscall(SYS_openat, AT_FDCWD, folder, O_RDONLY | O_DIRECTORY);
    uint32_t how = EXT4_GOING_FLAGS_NOLOGFLUSH;
    int status = ioctl(fd, EXT4_IOC_SHUTDOWN, &how);
    close(fd);
    return status;
}
