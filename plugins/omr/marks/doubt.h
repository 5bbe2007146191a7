/* Decides whether a person should look at a box. */
#ifndef OMR_MARKS_DOUBT_H
#define OMR_MARKS_DOUBT_H

#include "marks/habit.h"

/* The boxes of one question, or of one digit. */
struct company {
    float darkest; /* levels */
    float second_darkest;
    float lightest;
    size_t filled;
};

/* Half erased, half filled, a tick, a cross, or crossed out. */
bool doubt_filled(const struct habit *habit, const struct company *company,
                  const struct measure *box);

/* A smudge, a stroke, a ring around it, or white-out. */
bool doubt_empty(const struct habit *habit, const struct company *company,
                 const struct measure *box);

/* Whether a box has more ink than a smudge, and much less than this student's marks. */
bool doubt_is_weak(const struct habit *habit, const struct measure *box);

#endif
