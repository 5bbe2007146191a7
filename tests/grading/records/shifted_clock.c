/* For LD_PRELOAD: moves the time of day by $CLOCK_SHIFT seconds. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int shifted_time(clockid_t clock, struct timespec *now)
{
    int status = (int)syscall(SYS_clock_gettime, clock, now);
    const char *shift = getenv("CLOCK_SHIFT");
    if (status == 0 && shift != NULL &&
        (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE)) {
        now->tv_sec += strtol(shift, NULL, 10);
    }
    return status;
}

extern __typeof__(shifted_time) clock_gettime
    __attribute__((alias("shifted_time"), visibility("default")));
