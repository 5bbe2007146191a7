/*
 * OMRChecker's evaluation.json: marking schemes, and either the answers or the name of a file that
 * has them. Each result lives in `arena` and borrows nothing. An error doesn't name the file.
 */
#ifndef GRADING_IMPORT_EVALUATION_H
#define GRADING_IMPORT_EVALUATION_H

#include "grading/import/answer_list.h"

struct marking {
    double correct;
    double incorrect;
    double unmarked;
};

struct labels {
    const char **items;
    size_t count;
};

struct section {
    const char *name;
    struct labels questions;
    struct marking marking;
};

struct evaluation {
    const char *table_name;   /* without its folder; or NULL, and then `answers` are set */
    const char *picture_name; /* of a filled sheet that stands in for the table; or NULL */
    struct labels questions;  /* may be empty, unless there are answers or a picture */
    struct answer_list answers;
    struct marking marking; /* of the questions in no section */
    struct section *sections;
    size_t section_count;
};

bool evaluation_read(const void *bytes, size_t length, struct arena *arena,
                     struct evaluation *evaluation, struct error *error);

/* The last step of evaluation_read: whether its parts agree, as far as it alone can tell. */
bool evaluation_check(const struct evaluation *evaluation, struct arena *arena,
                      struct error *error);

/* Fails on a question that comes twice, or that a section has and the answers lack. */
bool evaluation_key(const struct evaluation *evaluation, const struct answer_list *answers,
                    struct arena *arena, struct key *key, struct error *error);

/* The same with the answers in a table's bytes. */
bool evaluation_key_from_table(const struct evaluation *evaluation, const void *bytes,
                               size_t length, struct arena *arena, struct key *key,
                               struct error *error);

/* The same with a picture's pages. Fails unless there is one, with a clear mark for each answer. */
bool evaluation_key_from_sheets(const struct evaluation *evaluation, const struct sheet *sheets,
                                size_t count, struct arena *arena, struct key *key,
                                struct error *error);

#endif
