/*
 * Finds a table's header, and its columns by their usual names. Names match whatever their ASCII
 * case, spaces and punctuation, except that "#" counts. Each list of names ends with NULL.
 */
#ifndef LIB_TABLES_HEADER_H
#define LIB_TABLES_HEADER_H

#include "lib/tables/table.h"

enum {
    HEADER_SEARCH_ROWS = 50 /* far more than any title takes */
};

bool header_is_one_of(const char *text, const char *const *names);

/* How many of a row's cells have a name. `lists` has a list per kind of column, then NULL. */
size_t header_count_names(const struct table *table, size_t row, const char *const *const *lists);

/* The first of the top rows with the most such cells, or TABLE_NONE if none has any. */
size_t header_find_row(const struct table *table, const char *const *const *lists);

/*
 * Sets `column` to the one with any of the names, or to TABLE_NONE, as it does if `row` is that.
 * Fails, naming both cells, if there are two.
 */
bool header_find_column(const struct table *table, size_t row, const char *const *names,
                        size_t *column, struct error *error);

#endif
