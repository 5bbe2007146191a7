/* Tells from a file's bytes what it is, and which encoding its text has. Names are iconv's. */
#ifndef LIB_TABLES_CHARSET_H
#define LIB_TABLES_CHARSET_H

#include "lib/error.h"

#include <stddef.h>

/* What Windows writes in western Europe and the Americas. */
#define CHARSET_USUAL "WINDOWS-1252"

/* Such as "a PDF", if the file starts as a known format other than plain text; or NULL. */
const char *charset_other_format(const char *bytes, size_t length);

/* The encoding that a byte-order mark or the zero bytes show; or NULL. */
const char *charset_evident(const char *bytes, size_t length);

/* The likeliest encoding of text that isn't Unicode. It fails only if uchardet is missing. */
bool charset_guess(const char *bytes, size_t length, char *name, size_t name_size,
                   struct error *error);

#endif
