/* Works out where a roster's table has its students, their numbers and their names. */
#ifndef LIB_TABLES_ROSTER_COLUMNS_H
#define LIB_TABLES_ROSTER_COLUMNS_H

#include "lib/tables/table.h"

/* Any but `first_row` and `number` may be TABLE_NONE. */
struct roster_columns {
    size_t header_row;
    size_t first_row; /* below any title and header */
    size_t number;
    size_t name[2]; /* its parts, in order */
};

bool roster_columns_find(const struct table *table, struct roster_columns *columns,
                         struct error *error);

#endif
