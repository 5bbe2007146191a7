/*
 * Finds a table's header, and its columns by their usual names. Names match whatever their ASCII
 * case, spaces and punctuation, except that "#" counts. Each list of names ends with NULL.
 */
#ifndef TABLES_HEADER_H
#define TABLES_HEADER_H

#include "tables/table.h"

enum {
    HEADER_SEARCH_ROWS = 50 /* far more than any title takes */
};

bool header_is_one_of(const char *text, const char *const *names);

/*
 * The first of the top rows with the most cells that have one of the names, or TABLE_NONE if there
 * is no such cell. `lists` has a list of names for each kind of column, and ends with NULL.
 */
size_t header_find_row(const struct table *table, const char *const *const *lists);

/*
 * Sets `column` to the one with any of the names, or to TABLE_NONE, as it does if `row` is that.
 * Fails, naming both cells, if there are two.
 */
bool header_find_column(const struct table *table, size_t row, const char *const *names,
                        size_t *column, struct fault *fault);

#endif
