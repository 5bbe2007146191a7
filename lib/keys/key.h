/* An answer key, and its reader. The grader scores by it, and omr prints papers from it. */
#ifndef LIB_KEYS_KEY_H
#define LIB_KEYS_KEY_H

#include "lib/arena.h"
#include "lib/buffer.h"
#include "lib/error.h"

/* Records store these numbers. */
enum question_kind {
    QUESTION_CHOICE,
    QUESTION_NUMBER,
    QUESTION_WRITTEN,
    QUESTION_PROGRAM /* a problem; no key or sheet has one */
};

/* Whether a response is the points that it earns. */
static inline bool question_is_in_points(enum question_kind kind)
{
    return kind >= QUESTION_WRITTEN;
}

extern const char *const QUESTION_KINDS[QUESTION_WRITTEN + 1];

/* What a key may say of a question besides its answers. `{0}` is a plain choice. */
struct key_traits {
    enum question_kind kind;
    size_t size;        /* a choice's options, a number's digits or the lines to write on; or 0 */
    const char *labels; /* a character for each option; or NULL for A, B, C and so on */
    double tolerance;
    bool is_relative;    /* that is a share of the right answer */
    bool gives_partial;  /* credit for each right option */
    size_t page;         /* that a written answer is on; or 0 */
    const char *topic;   /* or NULL */
    const char *same_as; /* the id that it has in the primary version; or NULL */
};

/* An answer that earns points. A written question has one, with no marks and its full points. */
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
    struct key_traits traits;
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
    const struct sheet *unsure; /* the grader's: a page of it whose layout is in doubt; or NULL */
};

/*
 * `version` is the one in the file's name, or "". The caller sets `key->file`. `notes` gets lines
 * on what was mapped or not used. It is NULL for a key that an earlier release accepted, which is
 * then spared the checks that have been added since. An error names the cell, but not the file.
 */
bool key_read(const void *bytes, size_t length, const char *version, struct arena *arena,
              struct key *key, struct buffer *notes, struct error *error);

/* Reads such as "042", "-3,5" or ".5". */
bool key_number(const char *text, double *value);

#endif
