#include "base/clock.h"

enum {
    NANOSECONDS_PER_MILLISECOND = 1000000
};

int64_t clock_nanoseconds(struct timespec time)
{
    /* Unsigned, because a file can claim to be from a year that overflows. */
    return (int64_t)((uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec);
}

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return clock_nanoseconds(now);
}

int64_t clock_now(void)
{
    return read_clock(CLOCK_MONOTONIC) / NANOSECONDS_PER_MILLISECOND;
}

int64_t clock_since(int64_t nanoseconds)
{
    int64_t age = read_clock(CLOCK_REALTIME) / NANOSECONDS_PER_MILLISECOND -
                  nanoseconds / NANOSECONDS_PER_MILLISECOND;
    return age > 0 ? age : 0;
}

int64_t clock_age(struct timespec time)
{
    return clock_since(clock_nanoseconds(time));
}

int64_t clock_calendar(void)
{
    return read_clock(CLOCK_REALTIME);
}

int64_t clock_earlier(int64_t one, int64_t other)
{
    return one < other ? one : other;
}
