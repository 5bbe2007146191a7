/* Makes a block's lists of names and labels. They live in the arena, and nothing can fail. */
#ifndef OMR_LAYOUT_LABELS_H
#define OMR_LAYOUT_LABELS_H

#include "lib/arena.h"

#define DIGITS "0123456789"

enum {
    DIGIT_COUNT = 10,
    LETTER_COUNT = 26
};

extern const char *const DIGIT_LABELS[DIGIT_COUNT];
extern const char *const LETTER_LABELS[LETTER_COUNT];

/* A label for each character of UTF-8 `text`. Sets `count` to how many there are. */
const char **labels_spelled(const char *text, size_t *count, struct arena *arena);

/* With "q" and 7, these are "q7", "q8" and so on. */
const char **labels_numbered(const char *prefix, size_t first, size_t count, struct arena *arena);

/* The list borrows `text`. */
const char **labels_repeated(const char *text, size_t count, struct arena *arena);

#endif
