/* Time, in milliseconds unless a name says otherwise. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Since some moment in the past; never set back. */
int64_t clock_now(void);

/* A time of the calendar, such as a file's, in nanoseconds since 1970. */
int64_t clock_nanoseconds(struct timespec time);

/* How long ago a time of the calendar was; 0 if it is still to come. */
int64_t clock_age(struct timespec time);
int64_t clock_since(int64_t nanoseconds);

/* The time of the calendar, in nanoseconds since 1970. */
int64_t clock_calendar(void);

int64_t clock_earlier(int64_t one, int64_t other);

#endif
