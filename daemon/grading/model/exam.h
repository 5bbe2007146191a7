/*
 * The grade model. An exam has pages, each with a response to each question of its form, and the
 * decisions that people made about them. submissions.h joins the pages into students' attempts.
 * All of it is read-only, lives in one arena, and has UTF-8 text.
 */
#ifndef GRADING_MODEL_EXAM_H
#define GRADING_MODEL_EXAM_H

#include "lib/buffer.h"
#include "lib/keys/key.h"
#include "lib/tables/roster.h"

#include <stdbool.h>
#include <stdint.h>

/* In place of a question that a form or a key lacks. */
#define NO_QUESTION SIZE_MAX

/* A page or a table's row, for good: whatever its file is called, and however often it is read. */
struct part_id {
    int64_t file;
    int64_t part; /* its number, or WHOLE_FILE */
};

enum {
    WHOLE_FILE = -1,
    SIDE_LIMIT = 255, /* pages of one paper */
    PAGE_BITS = 32    /* of a sheet's part; above them is how many sheets its page has before it */
};

static inline int64_t part_page(int64_t part)
{
    return part & ((INT64_C(1) << PAGE_BITS) - 1);
}

/* The part of a sheet on this page, given that of the sheet before. */
static inline int64_t part_after(int64_t before, int64_t page)
{
    return before >= 0 && part_page(before) == page ? before + (INT64_C(1) << PAGE_BITS) : page;
}

struct form_question {
    const char *id; /* "q1" */
    size_t option_count;
    const char *const *labels; /* per option */
    enum question_kind kind;
};

/* The questions that a sheet has. Sheets with the same questions share one form. */
struct form {
    const struct form_question *questions;
    size_t count;
};

struct picture {
    const char *subject; /* a question's id, or one of those below */
    const char *suffix;  /* among its file's results */
};

#define PICTURE_OF_SHEET "#sheet"
#define PICTURE_OF_STUDENT "#student"
#define PICTURE_OF_VERSION "#version"
#define PICTURE_OF_LAYOUT "#layout" /* no picture, but the layout that its sheet proposes */

/* A field whose meaning the plugin doesn't know. Its name is its picture's subject. */
struct spare_field {
    const char *name;
    const char *value;
    bool doubt;
};

/* As struct graderd_side. A sheet that stands alone has a count of 0. */
struct side {
    const char *copy;
    size_t number;
    size_t count;
};

/* The pages that one sheet was joined from. */
struct booklet {
    const struct sheet **pages; /* in their order, and then any extra paper */
    const size_t *numbers;      /* per page: its place in the paper, or 0 for extra paper */
    size_t count;
    const char *flaw; /* in words; or NULL */
    bool is_doubled;
    bool is_by_order;
};

/* A page as it was last read, before any decision. An answer file is a page of one question. */
struct sheet {
    struct part_id id;  /* its part is 0 for a file that failed as a whole */
    const char *file;   /* its name for people, below the exam's folder */
    const char *source; /* the same, with "#page" if the file has several */
    const char *stem;   /* what stands in for a student's number where it has none */
    size_t pages_in_file;
    bool has_lost_name; /* to a later file */
    bool may_be_key;    /* it didn't come from where students write */
    const void *origin; /* for `fetch_picture` and `locate_picture` */
    int64_t reading;    /* the id of that record */
    const struct picture *pictures;
    size_t picture_count;
    const char *rejection; /* why it couldn't be read, and then nothing below is set; or NULL */

    const struct form *form;
    const char *const *marked; /* per question: "AC" or "" */
    const bool *doubts;        /* per question */
    const char *student;       /* these three are "" where the sheet has none */
    const char *version;
    const char *title;
    bool student_doubt;
    bool version_doubt;
    bool asks_for_student; /* its form has a place for the number */
    bool layout_doubt;
    bool is_guessed;           /* its layout is */
    const char *proposed_form; /* these two are as in struct graderd_proposal; or NULL and 0 */
    size_t merit;
    const char *other_number; /* that it has, though its file is named after `student`; or NULL */
    const struct spare_field *spares;
    size_t spare_count;
    const size_t *cancellations; /* the places of the questions that are doubted only for one */
    size_t cancellation_count;
    struct side side;
    const struct booklet *booklet; /* NULL unless it was joined; it has the first page's names */
    const struct entrant *entrant; /* NULL unless it stands for a student's programs */
};

/* The pages of a sheet, which may be its only one. */
static inline size_t sheet_page_count(const struct sheet *sheet)
{
    return sheet->booklet != NULL ? sheet->booklet->count : 1;
}

static inline const struct sheet *sheet_page(const struct sheet *sheet, size_t place)
{
    return sheet->booklet != NULL ? sheet->booklet->pages[place] : sheet;
}

struct rubric_item {
    const char *question;
    const char *name;
    const char *text; /* or "" */
    double points;
};

struct rubric {
    const struct rubric_item *items;
    size_t count;
};

enum decision_kind {
    DECIDE_QUESTION,
    DECIDE_STUDENT,
    DECIDE_VERSION,
    DECIDE_IGNORE,
    DECIDE_ADJUST,
    DECIDE_SCORE,
    DECIDE_CONFIRM, /* that the exam's query of the name in `value` is no mistake */
    DECIDE_ATTACH,  /* the page to the sheet that has `target` */
    DECIDE_PAGES,   /* that a sheet is to be graded on the pages that it has */
    DECIDE_EXCUSE,
    DECIDE_MARK, /* a written answer */
    DECIDE_LATE  /* by how many of its penalty's periods a program is */
};

/* The answer that withdraws a correction. It is also the value of one that withdraws an "ignore".
 */
#define DECISION_WITHDRAWN "auto"

/* What a person decided. */
struct decision {
    enum decision_kind kind;
    struct part_id page;  /* that it is about, unless it is about a student */
    const char *student;  /* for a ruling that follows one, sheet or not; or NULL */
    const char *question; /* its id, for DECIDE_QUESTION and DECIDE_MARK */
    const char *value;    /* the marks, number or version; or points or rubric items, as typed */
    double points;   /* for DECIDE_ADJUST, DECIDE_SCORE and a problem; or DECIDE_LATE's periods */
    bool is_undoing; /* "auto", or "no" to ignoring or confirming */
    size_t row;      /* among its file's corrections */
    struct part_id target;
    const char *marker; /* these two may be NULL */
    const char *comment;
    const char *file; /* that it came in, and when, in nanoseconds since 1970; neither is stored */
    int64_t time;
};

/* The marks of an answer file. */
#define MARK_ACCEPTED "1"
#define MARK_WRONG "0"

enum hand_back {
    HAND_BACK_NONE,
    HAND_BACK_MARKS,
    HAND_BACK_FULL
};

/* The words of a hand-back, which an exam may replace. */
enum word {
    WORD_SCORE,
    WORD_VERSION,
    WORD_KEY,
    WORD_CHANGED,
    WORD_UNMARKED,
    WORD_PROVISIONAL,
    WORD_ADJUSTED,
    WORD_BY_HAND,
    WORD_COUNT
};

/* How attempts at a problem count. What is 0, or NAN, hasn't been set. */
struct policy {
    const char *problem; /* or NULL, for all */
    enum counting {
        COUNTS_BEST = 1,
        COUNTS_LATEST
    } counts;
    int64_t deadline; /* the last second that is on time, since 1970; INT64_MAX for none */
    double penalty;   /* the share of its points that a late attempt loses */
    int64_t period;   /* seconds after which it loses that again */
    int64_t max_attempts;
    double points;
};

struct settings {
    enum hand_back hand_back;
    const char *title; /* or NULL */
    bool allows_cancelling;
    size_t pages;                  /* of a form whose later ones have no boxes; or 0 */
    const char *counts_as;         /* the exam that this one makes up for; or NULL */
    const char *words[WORD_COUNT]; /* each may be NULL */
    const struct policy *policies;
    size_t policy_count;
};

/* A file that hasn't been taken, or not yet. A scan that failed is a sheet instead. */
struct held_file {
    int64_t id; /* 0 while it is in the inbox */
    const char *name;
    const char *reason;
    bool is_waiting; /* or else it was refused */
    bool is_settled; /* by a later file, or by a person */
};

struct exam {
    const char *folder; /* "omr/midterm" */
    struct settings settings;
    const struct roster *roster; /* or NULL */
    const char *roster_doubt;    /* why that may give a sheet to the wrong student; or NULL */
    struct rubric rubric;
    const struct key *arrangement; /* or NULL */
    const struct form *tests;      /* where a student's files are one submission; or NULL */
    const struct contest *contest; /* where those are programs; or NULL */

    /* Each in order of arrival, and then of pages or rows. */
    const struct sheet *sheets;
    size_t sheet_count;
    const struct key *keys;
    size_t key_count;
    const struct decision *decisions;
    size_t decision_count;
    const struct held_file *held;
    size_t held_count;

    /* Appends a picture's bytes, which a plugin made, or returns false if there is none. */
    bool (*fetch_picture)(void *context, const struct sheet *sheet, const char *subject,
                          struct buffer *picture);
    /* The URL of one of a page's results, for the caller to free, or NULL. Either hook may be NULL.
     */
    char *(*locate_picture)(void *context, const struct sheet *page, const char *suffix);
    void *context;
};

/* The roster's entry for a number; or NULL, as where there is no roster. */
static inline const struct student *exam_enrolled(const struct exam *exam, const char *number)
{
    return exam->roster != NULL ? roster_find(exam->roster, number) : NULL;
}

/* A number as the roster has it, if it does. */
static inline const char *exam_number(const struct exam *exam, const char *number)
{
    const struct student *enrolled = exam_enrolled(exam, number);
    return enrolled != NULL ? enrolled->number : number;
}

#endif
