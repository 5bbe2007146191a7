/* Answers as OMRChecker writes them, in JSON or in a table. Results live in the arena. */
#ifndef GRADING_IMPORT_ANSWER_LIST_H
#define GRADING_IMPORT_ANSWER_LIST_H

#include "grading/model/exam.h"
#include "lib/arena.h"
#include "lib/error.h"

#include <jansson.h>

struct listed_answer {
    const char *id;
    struct key_answer *accepted;
    size_t count;
    bool is_weighted; /* otherwise its points are for a marking scheme to give */
};

struct answer_list {
    struct listed_answer *items;
    size_t count;
    bool has_brackets; /* in some cell of its table */
};

/* A copy of a question's label or an answer; or NULL unless `value` is a short line of text. */
const char *answer_text(const json_t *value, struct arena *arena);

/* A number, or text such as "0.5" or "-1/3". */
bool answer_points(const json_t *value, double *points, struct error *error);

/* "A", ["A", "B"] or [["A", 2], ["B", "1/2"]]. It leaves the id alone. */
bool answer_read(const json_t *value, struct arena *arena, struct listed_answer *answer,
                 struct error *error);

/* Rows of a label and an answer, which may be A,B or a list. A failure leaves `list` alone. */
bool answer_table_read(const void *bytes, size_t length, struct arena *arena,
                       struct answer_list *list, struct error *error);

#endif
