/* Students' programs: each attempt as it was judged, and what the policy makes of it. */
#ifndef GRADING_MODEL_CONTEST_H
#define GRADING_MODEL_CONTEST_H

#include "grading/model/submissions.h"
#include "lib/error.h"

/* The subject of an attempt's only picture, which is the judge's JSON on it. */
#define PICTURE_OF_ATTEMPT "#attempt"

/* What the judge found. */
struct judgement {
    const char *verdict; /* NULL if there is none */
    double share;        /* of its problem's points */
    const char *fault;   /* of the problem, which stood in the way; or NULL */
    bool is_marked_late; /* by a learning system */
    bool had_no_choice;  /* its problem was the only one */
    const char *digest;  /* of the file; or NULL */
};

struct problem {
    const char *title;
    struct policy policy; /* all of it is set, and has its name */
};

enum fate {
    FATE_NOT_JUDGED,
    FATE_IGNORED,
    FATE_OVER_LIMIT,
    FATE_TOO_LATE, /* to earn anything */
    FATE_OUTDONE,
    FATE_COUNTS
};

struct attempt {
    const struct sheet *page;
    size_t problem;      /* or NO_QUESTION */
    const char *refusal; /* why it has no verdict; or NULL */
    struct judgement now;
    struct judgement before; /* the tests last changed; or `now` */
    int64_t time;            /* seconds since 1970 */
    bool is_teachers;        /* so neither its time nor its number is held against it */
    bool is_outdated;

    /* Set by contest_join. */
    const char *student;
    enum fate fate;
    double lateness; /* in periods */
    bool is_lateness_unsure;
    double points;
};

/* A student at one problem. */
struct effort {
    const struct attempt *counted;   /* or NULL */
    const struct decision *decision; /* which outranks it; or NULL */
    int64_t tries;
    double points;
};

struct entrant {
    struct effort *efforts; /* per problem */
    const struct attempt **attempts;
    size_t attempt_count;
    const char *trouble; /* why the score may not be right; or NULL */
    bool is_confirmed;   /* as a student, though not on the roster */
};

struct contest {
    const struct problem *problems; /* as the exam's tests */
    struct attempt *attempts;       /* as its pages, in order of time */
    size_t attempt_count;
};

/* The same exam with a sheet for each student who has sent something, whose marks are points. */
const struct exam *contest_join(const struct exam *exam, struct arena *arena);

/*
 * Makes a decision one about an attempt, which may be NULL, or else about the student of this name.
 * `students` lists the names that attempts have come under.
 */
bool contest_name(const struct exam *exam, const struct sheet *attempt, const char *name,
                  const struct directory *students, struct decision *decision, struct error *error);

#endif
