#include "grading/setbacks.h"

#include "base/clock.h"
#include "base/log.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>

enum {
    FIRST_DELAY = 250,        /* milliseconds */
    LONGEST_DELAY = 32 * 1000 /* longer than the spool's, since each try may grade a whole exam */
};

struct setback *setbacks_find(const struct setbacks *setbacks, const char *exam)
{
    for (size_t i = 0; i < setbacks->count; i++) {
        const char *other = setbacks->items[i].exam;
        if (exam == NULL || other == NULL ? exam == other : text_equal(exam, other)) {
            return &setbacks->items[i];
        }
    }
    return NULL;
}

void setbacks_add(struct setbacks *setbacks, const char *exam, const char *reason)
{
    char *whole =
        exam != NULL ? text_format("can't grade %s: %s", exam, reason) : text_copy(reason);
    struct setback *setback = setbacks_find(setbacks, exam);
    if (setback == NULL) {
        log_error("paused", "%s%s; nothing is lost, and it is tried again by itself",
                  exam != NULL ? "" : "grading is paused: ", whole);
        setbacks->items = memory_extend(setbacks->items, setbacks->count, sizeof *setback);
        setback = &setbacks->items[setbacks->count++];
        *setback = (struct setback){.delay = FIRST_DELAY};
        text_replace(&setback->exam, exam);
    } else if (setback->delay < LONGEST_DELAY) {
        setback->delay *= 2;
    }
    free(setback->reason);
    setback->reason = whole;
    setback->until = clock_now() + setback->delay;
}

static void end(struct setbacks *setbacks, struct setback *setback)
{
    log_info("resumed", "grading%s%s has resumed", setback->exam != NULL ? " of " : "",
             setback->exam != NULL ? setback->exam : "");
    free(setback->exam);
    free(setback->reason);
    *setback = setbacks->items[--setbacks->count];
}

void setbacks_end(struct setbacks *setbacks, const char *exam)
{
    struct setback *setback = setbacks_find(setbacks, exam);
    if (setback != NULL) {
        end(setbacks, setback);
    }
}

void setbacks_end_due(struct setbacks *setbacks, int64_t time)
{
    for (size_t i = setbacks->count; i > 0; i--) {
        if (setbacks->items[i - 1].until <= time) {
            end(setbacks, &setbacks->items[i - 1]);
        }
    }
}

int64_t setbacks_next(const struct setbacks *setbacks)
{
    int64_t next = INT64_MAX;
    for (size_t i = 0; i < setbacks->count; i++) {
        next = clock_earlier(setbacks->items[i].until, next);
    }
    return next;
}

void setbacks_free(struct setbacks *setbacks)
{
    for (size_t i = 0; i < setbacks->count; i++) {
        free(setbacks->items[i].exam);
        free(setbacks->items[i].reason);
    }
    free(setbacks->items);
    *setbacks = (struct setbacks){0};
}
