/* An exam's grades: a plain function of what the ledger knows. They borrow the exam. */
#ifndef GRADING_SCORING_GRADES_H
#define GRADING_SCORING_GRADES_H

#include "grading/model/submissions.h"

/* Why a person should look at a row. */
enum concern {
    CONCERN_UNREADABLE = 1 << 0,
    CONCERN_MARKS = 1 << 1, /* see the row's `doubts` */
    CONCERN_STUDENT_DOUBT = 1 << 2,
    CONCERN_NO_STUDENT = 1 << 3,
    CONCERN_UNKNOWN_STUDENT = 1 << 4,
    CONCERN_RIVAL = 1 << 5, /* the student has another, different sheet: the next row or the last */
    CONCERN_VERSION_DOUBT = 1 << 6,
    CONCERN_NO_VERSION = 1 << 7,
    CONCERN_NO_KEY = 1 << 8,        /* for its version, though there is one for others */
    CONCERN_OTHER_VERSION = 1 << 9, /* see `better_version` */
    CONCERN_OTHER_TITLE = 1 << 10,
    CONCERN_LACKS_QUESTIONS = 1 << 11,
    CONCERN_LAYOUT = 1 << 12, /* these two have no case of their own: see the grades' queries */
    CONCERN_QUERY = 1 << 13
};

enum outcome {
    OUTCOME_RIGHT,
    OUTCOME_PARTLY_RIGHT,
    OUTCOME_WRONG,
    OUTCOME_IGNORED, /* no mark, or several where the key wants one */
    OUTCOME_DROPPED
};

struct credit {
    enum outcome outcome;
    double points;
};

struct credit credit_for(const struct key_question *question, const char *marked);

/* The most that a question can earn. */
double credit_limit(const struct key_question *question);

/* The most that all of a key's questions can; or 0 if `key` is NULL. */
double credit_max(const struct key_version *key);

struct row {
    const struct sheet *sheet;      /* NULL for a student with none */
    const struct student *enrolled; /* the roster's entry, or NULL */
    const char *student;            /* the number, else the file's name; "" for an unread page */
    const char *name;               /* or "" */
    const char *version;            /* or "" */
    const char *const *marked;      /* per question of the sheet's form, corrected; or NULL */
    bool *doubts;                   /* likewise: those that count and that nobody has settled */
    const size_t *columns; /* per column of the gradebook: its place in the form, or NO_QUESTION */
    const struct key_version *key; /* or NULL */
    const size_t *key_places;      /* per question of the key: its place in the form */
    bool has_number;               /* `student` is a number, and not a file's name */
    bool has_settled_version;
    bool lacks_code;   /* which the other sheets have */
    bool is_key_sheet; /* by its number, and it is a row only until its doubts are settled */
    struct ruling ruling;

    bool has_score;
    double score;
    double max;        /* 0 with no key */
    double adjustment; /* the part of the score that a person added */
    bool is_set_by_hand;
    bool had_score; /* before the last key came */
    double earlier_score;

    unsigned concerns;
    const char *review; /* the concerns in words, or "" */
    const char *better_version;
    const struct sheet **copies; /* scanned again, and counted once */
    size_t copy_count;
};

struct choice {
    const char *label;
    size_t count;
    size_t strong_count; /* among the stronger half of the class */
    bool earns_points;
};

/* NAN where a figure has no meaning, as with too few students or no variation. */
struct item {
    const struct key_question *question;
    double difficulty;     /* the share of its points that students earned */
    double point_biserial; /* its correlation with the total score */
    struct choice *choices;
    size_t choice_count;
    size_t blank_count;
    size_t several_count;
    const char *warning; /* why the key looks wrong, or NULL */
};

struct summary {
    size_t count; /* of scores */
    double mean;
    double median;
    double deviation;
    double lowest;
    double highest;
    double max;
    double kr20;
};

struct analysis {
    const struct key_version *key;
    struct summary summary;
    struct item *items; /* per question of the key */
};

struct key_edit {
    const char *version;
    const struct key_question *before; /* or NULL */
    const struct key_question *after;  /* or NULL */
};

/* A question about the whole exam. Until a person answers it, no score that it bears on is
 * exported. */
struct query {
    const char *name; /* by which a correction confirms it */
    const char *title;
    const char *text;
    const struct sheet *sheet; /* whose picture shows the form in question; or NULL */
};

struct grades {
    const struct exam *exam;
    struct row *rows; /* sorted by student, with unread pages last */
    size_t row_count;
    const char **columns; /* the ids of the gradebook's questions */
    size_t column_count;
    const struct sheet **ignored;
    size_t ignored_count;
    const struct form **forms; /* of the rows, each once */
    size_t form_count;
    struct query *queries;
    size_t query_count;
    const char **remarks; /* on how the keys were understood */
    size_t remark_count;

    /* Of the rows with a score and no rival. `kr20` is the versions' weighted mean. */
    struct summary summary;
    struct analysis *analyses; /* per version of the keys in force */
    size_t analysis_count;

    const struct key *last_key; /* or NULL */
    bool is_first_key;
    struct key_edit *edits; /* what the last key changed */
    size_t edit_count;
};

struct grades grades_of(const struct exam *exam, struct arena *arena);

/* Whether a row's score is in the statistics. */
static inline bool row_counts(const struct row *row)
{
    return row->has_score && (row->concerns & CONCERN_RIVAL) == 0;
}

#endif
