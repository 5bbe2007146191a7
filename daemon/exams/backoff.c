#include "exams/backoff.h"

#include "base/clock.h"
#include "base/log.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>

enum {
    FIRST_DELAY = 250,        /* milliseconds */
    LONGEST_DELAY = 32 * 1000 /* longer than the spool's, since each try may grade a whole exam */
};

struct backoff *backoffs_find(const struct backoffs *backoffs, const char *exam)
{
    for (size_t i = 0; i < backoffs->count; i++) {
        const char *other = backoffs->items[i].exam;
        if (exam == NULL || other == NULL ? exam == other : text_equal(exam, other)) {
            return &backoffs->items[i];
        }
    }
    return NULL;
}

void backoffs_add(struct backoffs *backoffs, const char *exam, const char *reason)
{
    char *whole =
        exam != NULL ? text_format("can't grade %s: %s", exam, reason) : text_copy(reason);
    struct backoff *backoff = backoffs_find(backoffs, exam);
    if (backoff == NULL) {
        log_error("paused", "%s%s; nothing is lost, and it is tried again by itself",
                  exam != NULL ? "" : "grading is paused: ", whole);
        backoffs->items = memory_extend(backoffs->items, backoffs->count, sizeof *backoff);
        backoff = &backoffs->items[backoffs->count++];
        *backoff = (struct backoff){.delay = FIRST_DELAY};
        text_replace(&backoff->exam, exam);
    } else if (backoff->delay < LONGEST_DELAY) {
        backoff->delay *= 2;
    }
    free(backoff->reason);
    backoff->reason = whole;
    backoff->until = clock_now() + backoff->delay;
}

static void end(struct backoffs *backoffs, struct backoff *backoff)
{
    log_info("resumed", "grading%s%s has resumed", backoff->exam != NULL ? " of " : "",
             backoff->exam != NULL ? backoff->exam : "");
    free(backoff->exam);
    free(backoff->reason);
    *backoff = backoffs->items[--backoffs->count];
}

void backoffs_end(struct backoffs *backoffs, const char *exam)
{
    struct backoff *backoff = backoffs_find(backoffs, exam);
    if (backoff != NULL) {
        end(backoffs, backoff);
    }
}

void backoffs_end_due(struct backoffs *backoffs, int64_t time)
{
    for (size_t i = backoffs->count; i > 0; i--) {
        if (backoffs->items[i - 1].until <= time) {
            end(backoffs, &backoffs->items[i - 1]);
        }
    }
}

int64_t backoffs_next(const struct backoffs *backoffs)
{
    int64_t next = INT64_MAX;
    for (size_t i = 0; i < backoffs->count; i++) {
        next = clock_earlier(backoffs->items[i].until, next);
    }
    return next;
}

void backoffs_free(struct backoffs *backoffs)
{
    for (size_t i = 0; i < backoffs->count; i++) {
        free(backoffs->items[i].exam);
        free(backoffs->items[i].reason);
    }
    free(backoffs->items);
    *backoffs = (struct backoffs){0};
}
