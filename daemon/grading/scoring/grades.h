/* An exam's grades: a plain function of what the ledger knows. They borrow the exam. */
#ifndef GRADING_SCORING_GRADES_H
#define GRADING_SCORING_GRADES_H

#include "grading/model/rubric.h"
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
    CONCERN_PAGES = 1 << 12,     /* see the flaw of its sheet's booklet */
    CONCERN_VOID_MARK = 1 << 13, /* which a new key or rubric doesn't allow */
    CONCERN_UNMARKED = 1 << 14,  /* these three have no case of their own */
    CONCERN_LAYOUT = 1 << 15,    /* for these two, see the grades' queries */
    CONCERN_QUERY = 1 << 16,
    CONCERN_PROGRAM = 1 << 17 /* see the trouble of its sheet's entrant */
};

enum {
    CONCERNS_WITH_NO_CASE = CONCERN_UNMARKED | CONCERN_LAYOUT | CONCERN_QUERY,
    CONCERNS_OF_OWNER = CONCERN_UNREADABLE | CONCERN_STUDENT_DOUBT | CONCERN_NO_STUDENT |
                        CONCERN_UNKNOWN_STUDENT | CONCERN_RIVAL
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

/* A written answer's marks are its points. */
struct credit credit_for(const struct key_question *question, const char *marked);

/* Sums of tenths aren't exact in binary, and equal scores should compare equal. */
double credit_tidy(double points);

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
    struct written_mark *written;  /* per question of the key; or NULL if it has none such */
    const char *section;           /* or "" */
    bool accepts_pages;
    bool has_number; /* `student` is a number, and not a file's name */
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
    struct item *items; /* per question of the key; a pooled one has only its name and count */
};

struct section_summary {
    const char *name;
    struct summary summary;
};

struct topic {
    const char *name;
    double *shares; /* of its points that were earned: in each section, and last in all */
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
    const struct analysis *pooled;    /* over versions that the key maps to each other; or NULL */
    struct section_summary *sections; /* none, unless there are several */
    size_t section_count;
    struct topic *topics;
    size_t topic_count;

    const struct key *last_key; /* or NULL */
    bool is_first_key;
    struct key_edit *edits; /* what the last key changed */
    size_t edit_count;
};

struct grades grades_of(const struct exam *exam, struct arena *arena);

/* Numbers go first, by value; then names, with "a2" before "a10"; then "", which is nobody. */
int students_compare(const char *one, const char *other);

/* Fails at the first of these decisions, which are the exam's last, that is a mark and can't stand.
 */
bool marking_check(const struct exam *exam, size_t count, struct arena *arena, size_t *row,
                   struct error *error);

/* Whether nobody can yet say whose a row's sheet is. */
static inline bool row_lacks_owner(const struct row *row)
{
    return (row->concerns & CONCERNS_OF_OWNER) != 0 ||
           ((row->concerns & CONCERN_PAGES) != 0 && !row->has_number);
}

static inline bool row_is_excused(const struct row *row)
{
    return row->ruling.excuse != NULL && !row->ruling.excuse->is_undoing;
}

/* `question` is a place in the row's key. */
static inline bool row_awaits_mark(const struct row *row, size_t question)
{
    return (row->concerns & (CONCERN_UNMARKED | CONCERN_VOID_MARK)) != 0 &&
           row->key->questions[question].traits.kind == QUESTION_WRITTEN &&
           !row->key->questions[question].dropped && !written_is_marked(&row->written[question]);
}

/* Whether a row's score is in the statistics. */
static inline bool row_counts(const struct row *row)
{
    return row->has_score && (row->concerns & CONCERN_RIVAL) == 0;
}

#endif
