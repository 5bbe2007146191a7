/* How a course's exams add up, as its course.ini says. */
#ifndef GRADING_MODEL_COURSE_H
#define GRADING_MODEL_COURSE_H

#include <stddef.h>

struct letter_grade {
    const char *name;
    double least; /* percent */
};

struct exam_group {
    const char *name;
    const char *patterns; /* of folders' names, with commas between */
    double weight;
    size_t drop_count;
};

struct course {
    struct letter_grade *grades; /* from the highest down */
    size_t grade_count;
    struct exam_group *groups; /* at least one */
    size_t group_count;
};

#endif
