/* The exams whose grades couldn't be written, and when each is next to be tried. */
#ifndef EXAMS_BACKOFF_H
#define EXAMS_BACKOFF_H

#include <stddef.h>
#include <stdint.h>

struct backoff {
    char *exam; /* its folder, or NULL for trouble with grading as a whole */
    char *reason;
    int64_t delay;
    int64_t until; /* as clock_now counts */
};

/* `{0}` is none. */
struct backoffs {
    struct backoff *items;
    size_t count;
};

/* Starts or prolongs one. Only its start is logged. */
void backoffs_add(struct backoffs *backoffs, const char *exam, const char *reason);

/* Ends the exam's, if it has one. */
void backoffs_end(struct backoffs *backoffs, const char *exam);

/* Ends those that were due by `time`, and haven't been prolonged since. */
void backoffs_end_due(struct backoffs *backoffs, int64_t time);

/* Or NULL. */
struct backoff *backoffs_find(const struct backoffs *backoffs, const char *exam);

/* When the first is due, or INT64_MAX. */
int64_t backoffs_next(const struct backoffs *backoffs);

void backoffs_free(struct backoffs *backoffs);

#endif
