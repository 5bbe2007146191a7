/* The exams whose grades couldn't be written, and when each is next to be tried. */
#ifndef GRADING_SETBACKS_H
#define GRADING_SETBACKS_H

#include <stddef.h>
#include <stdint.h>

struct setback {
    char *exam; /* its folder, or NULL for trouble with grading as a whole */
    char *reason;
    int64_t delay;
    int64_t until; /* as clock_now counts */
};

/* `{0}` is none. */
struct setbacks {
    struct setback *items;
    size_t count;
};

/* Starts or prolongs one. Only its start is logged. */
void setbacks_add(struct setbacks *setbacks, const char *exam, const char *reason);

/* Ends the exam's, if it has one. */
void setbacks_end(struct setbacks *setbacks, const char *exam);

/* Ends those that were due by `time`, and haven't been prolonged since. */
void setbacks_end_due(struct setbacks *setbacks, int64_t time);

/* Or NULL. */
struct setback *setbacks_find(const struct setbacks *setbacks, const char *exam);

/* When the first is due, or INT64_MAX. */
int64_t setbacks_next(const struct setbacks *setbacks);

void setbacks_free(struct setbacks *setbacks);

#endif
