/* Chooses what separates a table's cells. */
#ifndef TABLES_SEPARATOR_H
#define TABLES_SEPARATOR_H

#include <stddef.h>

/* If the text starts with a line such as "sep=;", sets `separator` and returns the line's length.
 */
size_t separator_declared(const char *text, char *separator);

/* Goes by the first lines. Returns '\0' for a single column. */
char separator_guess(const char *text);

#endif
