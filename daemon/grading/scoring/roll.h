/* Makes an exam's rows, as yet unscored: who each sheet belongs to, and who has none. */
#ifndef GRADING_SCORING_ROLL_H
#define GRADING_SCORING_ROLL_H

#include "grading/model/submissions.h"
#include "grading/scoring/grades.h"

struct draft {
    struct row row;
    struct ruling ruling;
    bool has_settled_version;
};

/* Numbers go first, by value; then names, with "a2" before "a10"; then "", which is nobody. */
int roll_compare_students(const char *one, const char *other);

/* Sorted by student. Sets the grades' `ignored` and `row_count`. */
struct draft *roll_call(struct grades *grades, struct arena *arena);

#endif
