/* The text of a file that a person typed or a spreadsheet saved, in any encoding. */
#ifndef LIB_TABLES_PLAINTEXT_H
#define LIB_TABLES_PLAINTEXT_H

#include "lib/arena.h"
#include "lib/error.h"

enum {
    PLAINTEXT_SIZE_LIMIT = 64 << 20 /* bytes of a file */
};

struct plaintext {
    /*
     * Terminated UTF-8, with no control character but "\t" and "\n". Every kind of space is a plain
     * one, and byte-order marks and zero-width spaces are gone.
     */
    char *text;
    size_t length;
    char guessed_encoding[32]; /* empty for Unicode; otherwise accented letters may be wrong */
};

/* Fails on a workbook, a document or anything else that isn't text. */
bool plaintext_decode(const void *bytes, size_t length, struct arena *arena,
                      struct plaintext *plain, struct error *error);

/* Cuts the `leading` and `trailing` characters off, in place. Returns the new start. */
char *plaintext_trim(char *text, const char *leading, const char *trailing);

/* Whether it has digits, and nothing else. */
bool plaintext_is_digits(const char *text);

#endif
