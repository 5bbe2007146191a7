/* A course's totals: a plain function of its exams' grades, which they borrow. */
#ifndef GRADING_SCORING_TOTALS_H
#define GRADING_SCORING_TOTALS_H

#include "grading/model/course.h"
#include "grading/scoring/grades.h"

/* One folder's grades. Sections with keys of their own, and make-ups, are parts of one exam. */
struct sitting {
    const char *path; /* below the course's folder */
    struct grades grades;
};

struct course_exam {
    const char *name;
    const char *title;              /* or NULL */
    const struct exam_group *group; /* NULL if it doesn't count */
    bool is_sat;
    double most;        /* points; 0 until it is graded */
    const char *orphan; /* the source of a sheet that may be anybody's; or NULL */
};

struct showing {
    enum {
        ATTEMPT_NONE, /* nobody has made one */
        ATTEMPT_MISSED,
        ATTEMPT_EXCUSED,
        ATTEMPT_MADE
    } state;
    double percent;     /* or NAN */
    const char *review; /* or NULL */
    bool is_make_up;
};

struct standing {
    const char *student;
    const char *name; /* these four may be "" */
    const char *section;
    const char *grade;
    const char *review;
    double percent;           /* or NAN */
    struct showing *attempts; /* per exam */
};

struct totals {
    struct course_exam *exams; /* group by group */
    size_t exam_count;
    struct standing **standings; /* sorted by student */
    size_t count;
    const struct roster *roster; /* the course's, or else its exams' together; or NULL */
    struct standing **enrolled;  /* per student of that */
};

/* The sittings are in order of their paths. `roster` may be NULL. */
struct totals totals_of(const struct course *course, const struct roster *roster,
                        const struct sitting *sittings, size_t count, struct arena *arena);

/* From course_exams.c. Sets the exams. Returns the place among them of each sitting's. */
size_t *course_exams_list(struct totals *totals, const struct course *course,
                          const struct sitting *sittings, size_t count, struct arena *arena);

/* Why every total may be wrong: a name in course.ini or in a counts_as seems mistyped. Or NULL. */
const char *course_exams_doubt(const struct totals *totals, const struct course *course,
                               const struct sitting *sittings, size_t count, struct arena *arena);

#endif
