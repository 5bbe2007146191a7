/* Works out where a roster's table has its students, their numbers and their names. */
#ifndef LIB_TABLES_ROSTER_COLUMNS_H
#define LIB_TABLES_ROSTER_COLUMNS_H

#include "lib/tables/table.h"

struct roster_columns {
    size_t header_row; /* or TABLE_NONE */
    size_t first_row;  /* below any title and header */
    size_t *numbers;   /* the columns that may have them, the likeliest first; at least one */
    size_t number_count;
    size_t name[2];        /* its parts, in order; either may be TABLE_NONE */
    bool is_headed;        /* as in struct roster */
    const char *ambiguity; /* likewise */
    bool has_digits;       /* or else the likeliest has usernames */
    bool is_like_canvas;
};

bool roster_columns_find(const struct table *table, struct arena *arena,
                         struct roster_columns *columns, struct error *error);

#endif
