/* All that the ledger knows of one exam: read-only, in one arena, and with UTF-8 text. */
#ifndef GRADING_MODEL_EXAM_H
#define GRADING_MODEL_EXAM_H

#include "lib/buffer.h"
#include "lib/tables/roster.h"

#include <stdbool.h>
#include <stdint.h>

struct form_question {
    const char *id; /* "q1" */
    size_t option_count;
    const char *const *labels; /* per option */
};

/* The questions that a sheet has. Sheets with the same questions share one form. */
struct form {
    const struct form_question *questions;
    size_t count;
};

/* One page as it was read, before any correction. */
struct sheet {
    int64_t id;            /* the ledger's */
    const char *file;      /* its name in done or failed, below the exam's folder */
    const char *source;    /* the same, with "#page" if the file has several */
    size_t page;           /* 0 for a file that failed as a whole */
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
};

/* An answer that earns points. */
struct key_answer {
    const char *marks; /* as a sheet would read: "AC", with letters in order and in capitals */
    double points;
};

struct key_question {
    const char *id; /* as a form has it: a bare 12 has become "q12" */
    bool dropped;
    const struct key_answer *answers;
    size_t answer_count;
    double penalty;
    double blank_points; /* for no mark */
    bool is_literal; /* OMRChecker's rule: any marks but an answer's own, in its order, are wrong */
};

/* Whole in itself: it includes the rows that its file gave for all versions. */
struct key_version {
    const char *name; /* "B", in capitals; or "" for every version that has no entry of its own */
    const struct key_question *questions;
    size_t count;
};

/* One key file. */
struct key {
    const char *file;
    const struct key_version *versions;
    size_t count;
};

enum correction_kind {
    CORRECT_QUESTION,
    CORRECT_STUDENT,
    CORRECT_VERSION,
    CORRECT_IGNORE,
    CORRECT_ADJUST,
    CORRECT_SCORE
};

struct correction {
    enum correction_kind kind;
    const char *source;   /* as typed: a sheet's source, a whole file, or a student's number */
    const char *question; /* its id, for CORRECT_QUESTION */
    const char *value;    /* the marks, number or version */
    double points;        /* for CORRECT_ADJUST and CORRECT_SCORE */
    bool is_undoing;      /* "auto", or "no" for CORRECT_IGNORE */
    const char *cell;     /* of its source, for a message: "cell A7" */
};

enum hand_back {
    HAND_BACK_NONE,
    HAND_BACK_MARKS,
    HAND_BACK_FULL
};

struct settings {
    enum hand_back hand_back;
    const char *title; /* or NULL */
};

/* Stand for a sheet's own pictures, where others are named by their question's id. */
#define PICTURE_OF_SHEET "#sheet"
#define PICTURE_OF_STUDENT "#student"
#define PICTURE_OF_VERSION "#version"

struct exam {
    const char *folder; /* "omr/midterm" */
    struct settings settings;
    const struct roster *roster; /* or NULL */

    /* Each in order of arrival, and then of pages or rows. */
    const struct sheet *sheets;
    size_t sheet_count;
    const struct key *keys;
    size_t key_count;
    const struct correction *corrections;
    size_t correction_count;

    /* Appends a picture's bytes, which a plugin made, or returns false if there is none. */
    bool (*fetch_picture)(void *context, const struct sheet *sheet, const char *subject,
                          struct buffer *picture);
    void *context;
};

#endif
