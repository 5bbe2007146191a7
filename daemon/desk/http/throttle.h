/* Slows down whoever asks too often, or guesses. Times are in milliseconds, as clock_now has them.
 */
#ifndef DESK_HTTP_THROTTLE_H
#define DESK_HTTP_THROTTLE_H

#include <stdbool.h>
#include <stdint.h>

enum {
    THROTTLE_REQUESTS_A_SECOND = 1000,
    THROTTLE_REQUESTS_AT_ONCE = 10000
};

/* Counts a request, unless there have been too many. */
bool throttle_request(const char *address, int64_t now);

/*
 * Counts a try at an account's password before it is checked, so that many at once gain nothing.
 * Returns 0; or, counting nothing, how long to wait.
 */
int64_t throttle_guess(const char *address, const char *name, int64_t now);

/* Takes back a try that was right. */
void throttle_forgive(const char *address, const char *name);

#endif
