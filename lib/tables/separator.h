/* Chooses what separates a table's cells. */
#ifndef LIB_TABLES_SEPARATOR_H
#define LIB_TABLES_SEPARATOR_H

#include <stddef.h>

/* Sets `separator` from a first line such as "sep=;", and returns that line's length; or 0. */
size_t separator_declared(const char *text, char *separator);

/* Goes by the first lines. Returns '\0' for a single column. */
char separator_guess(const char *text);

#endif
