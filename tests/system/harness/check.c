#include "harness/check.h"

#include "base/clock.h"
#include "lib/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In milliseconds. */
enum {
    PATIENCE = 180000, /* a run of ten seconds takes many times that beside the other tests */
    POLL_INTERVAL = 5
};

void fail_with(const char *format, ...)
{
    /* Not print_error, which cuts a long message short. */
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fail();
    abort();
}

void expect_contains(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        fail_with("expected \"%s\" in:\n%s", part, text);
    }
}

void expect_starts_with(const char *text, const char *start)
{
    if (!text_starts_with(text, start)) {
        fail_with("expected \"%s\" at the start of:\n%s", start, text);
    }
}

int64_t wait_deadline(void)
{
    return clock_now() + PATIENCE;
}

void wait_a_moment(int64_t deadline, const char *awaited)
{
    if (clock_now() > deadline) {
        fail_with("gave up waiting for %s", awaited);
    }
    let_time_pass(POLL_INTERVAL);
}

void let_time_pass(int64_t milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}
