/* A key's rows, from a file of any form, and how they become a key. */
#ifndef LIB_KEYS_KEY_DRAFT_H
#define LIB_KEYS_KEY_DRAFT_H

#include "lib/keys/cells.h"
#include "lib/keys/key.h"

enum {
    KEY_SIZE_LIMIT = 8 << 20, /* bytes: the most rows that a key can have, with remarks */
    KEY_ROW_LIMIT = 1000000,
    KEY_QUESTION_LIMIT = 10000, /* per version */
    KEY_VERSION_LIMIT = 100
};

/* ZipGrade's "attempted and incorrect": a row that gives the points for any wrong answer. */
#define ANY_WRONG_ANSWER "[a&i]"

/* Stands for ZipGrade's empty response: a row that gives the points for no mark. */
#define NO_MARK_ANSWER "[blank]"

/* Stands for a written question's, which has none. */
#define WRITTEN_ANSWER "[written]"

bool key_check_size(size_t length, struct error *error);

/* The key borrows its version and its id. */
struct key_row {
    const char *version; /* in capitals; or "" */
    const char *id;
    struct cell answer; /* may be empty, if no answer follows in its version */
    bool is_counted;    /* its number is just its place among the answers */
    bool is_verbatim;   /* the answer is a sheet's own marks */
    double points;
    bool has_points; /* they were given, and are not the default */
    double penalty;
    const struct key_traits *traits; /* or NULL */
    size_t order;                    /* set by key_draft_add */
};

/* Start with the first two set; end by freeing `rows`. */
struct key_draft {
    struct arena *arena;
    const char *named_version; /* by the file's name, in capitals; or "" */
    bool has_primary; /* rows with no version are a key of their own, not a part of every other */
    struct key_row *rows;
    size_t count;
};

bool key_draft_add(struct key_draft *draft, struct key_row row, struct error *error);

/* Adds the answer to a numbered question, for one point. */
bool key_draft_add_numbered(struct key_draft *draft, const char *version, size_t number,
                            struct cell answer, struct error *error);

/* Fails, naming the cell, where the rows contradict each other or leave something unclear. */
bool key_draft_finish(struct key_draft *draft, struct key *key, struct error *error);

/* A step of that. `rows` have one version and one id, and at least one has an answer. */
bool key_question_of(const struct key_row *rows, size_t count, struct arena *arena,
                     struct key_question *question, struct error *error);

#endif
