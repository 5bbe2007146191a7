/* Works out what a key's columns are, from its header or else from what they hold. */
#ifndef GRADING_IMPORT_KEY_COLUMNS_H
#define GRADING_IMPORT_KEY_COLUMNS_H

#include "grading/import/cells.h"

/* Any may be TABLE_NONE. If `first_row` is, the table doesn't have a row per answer. */
struct key_columns {
    size_t header_row;
    size_t first_row;
    size_t question; /* without it, the rows count from 1 */
    size_t answer;   /* without it, there is a column per version */
    size_t points;
    size_t penalty;
    size_t version;
    bool is_zipgrade;
};

bool key_columns_find(const struct table *table, struct arena *arena, struct key_columns *columns,
                      struct error *error);

/* The version that a column is headed by, or NULL. */
const char *key_columns_version(const struct table *table, size_t header_row, size_t column,
                                struct arena *arena);

/* The names of a column of versions. */
extern const char *const KEY_VERSION_NAMES[];

#endif
