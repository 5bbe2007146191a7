#include "base/resource_limits.h"

#include "base/file.h"

#include <fcntl.h>
#include <sys/resource.h>

void resource_limits_volunteer_for_oom_killer(void)
{
    int fd = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (fd >= 0) {
        file_write(fd, "1000", 4);
        file_close(&fd);
    }
}

bool resource_limits_set(int resource, uint64_t value)
{
    struct rlimit limit;
    if (getrlimit((__rlimit_resource_t)resource, &limit) != 0) {
        return false;
    }
    limit.rlim_cur = limit.rlim_max = value < limit.rlim_max ? value : limit.rlim_max;
    return setrlimit((__rlimit_resource_t)resource, &limit) == 0;
}
