/* An answer as a person writes it, to the marks that a sheet would read. */
#ifndef GRADING_IMPORT_MARKS_H
#define GRADING_IMPORT_MARKS_H

#include "grading/import/cells.h"

enum {
    ALTERNATIVE_LIMIT = 64 /* per question: every way to mark six options */
};

struct alternatives {
    const char *marks[ALTERNATIVE_LIMIT]; /* in the arena */
    size_t count;                         /* 0 for a dash */
};

/*
 * "B|D", "B/D" and "B or D" are two alternatives. "AC", "c a", "A+C" and "[A|C]" are one, "AC".
 * Words and numbers keep their order. Fails on an empty cell.
 */
bool marks_read(const struct cell *cell, struct arena *arena, struct alternatives *alternatives,
                struct error *error);

/* Puts letters in order, unless they spell a word. The marks are in capitals. */
void marks_sort(char *marks);

#endif
