/* An answer as a person writes it, to the marks that a sheet would read. */
#ifndef LIB_KEYS_MARKS_H
#define LIB_KEYS_MARKS_H

#include "lib/keys/cells.h"
#include "lib/keys/key.h"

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

/* The same for a question with traits: a number, or marks that its options must have. */
bool marks_read_for(const struct cell *cell, const struct key_traits *traits, struct arena *arena,
                    struct alternatives *alternatives, struct error *error);

/* A copy with capitals for the small letters of Latin, Greek and Cyrillic. */
char *marks_capitals(const char *text, struct arena *arena);

/* The bytes in the first of some marks, each of which is a character. */
size_t marks_length(const char *marks);

/* Puts letters in order, unless they spell a word. The marks are in capitals. */
void marks_sort(char *marks);

#endif
