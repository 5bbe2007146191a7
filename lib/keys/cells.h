/*
 * What the cells of keys and corrections hold, as people type them and spreadsheets save them.
 * Results live in the arena.
 */
#ifndef LIB_KEYS_CELLS_H
#define LIB_KEYS_CELLS_H

#include "lib/tables/table.h"

#define DIGITS "0123456789"

/* Text, and where a message can say that it is. */
struct cell {
    const char *text;
    struct cell_name name;
};

/* Borrows the table's text. The row must exist. */
struct cell cell_at(const struct table *table, size_t row, size_t column);

/* Sets the error to the cell's name and text, followed by the rest. Returns false. */
bool cell_refuse(const struct cell *cell, struct error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Checks the cell after a row's last column: a remark is harmless, but not a digit or a letter. */
bool cell_check_extra(const struct cell *cell, struct error *error);

/* Whether the text is one of the words, which end with NULL, in any ASCII case. */
bool cell_is_one_of(const char *text, const char *const *words);

/* As in "2-Jan", "Jan-02" or "01/02/2024", which is what a spreadsheet makes of "1/2". */
bool cell_is_date(const char *text);

/* Reads the "12", "Q12" or "Question 12" that starts `text`. Returns its length, or 0. */
size_t cell_leading_question(const char *text, size_t *number);

/* The number of a question that is written so, perhaps with a "." or ")" after it; or 0. */
size_t cell_question_number(const char *text);

/* "q12" for a number; any other id is the cell's own text. */
bool cell_question(const struct cell *cell, struct arena *arena, const char **id,
                   struct error *error);

/* The "B" of "Version B", "Form b" or "Key B", or NULL. `is_bare_enough` takes a plain "B" too. */
const char *cell_version(const char *text, bool is_bare_enough, struct arena *arena);

/* A number with a point or a comma, or a fraction. An empty cell leaves `points` as it is. */
bool cell_points(const struct cell *cell, double *points, struct error *error);

char *cell_capitals(const char *text, size_t length, struct arena *arena);

#endif
