/* All of a page's columns, while their numbers are worked out. */
#ifndef OMR_LOCATE_COLUMNS_H
#define OMR_LOCATE_COLUMNS_H

#include "locate/column.h"

enum {
    COLUMN_LIMIT = 400,
    MOST_HEADINGS = 2,    /* rows over a column, that pass for its own */
    MOST_EXAMPLE_ROWS = 2 /* a block with no more may be an example or a version */
};

struct columns {
    struct column *items; /* with room for COLUMN_LIMIT */
    size_t count;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `each`. */
#define COLUMNS_EACH(each, page)                                                                   \
    for (struct column *each = (page)->items; (each) < (page)->items + (page)->count; (each)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Passes over one that can't be a block. */
void columns_add(struct columns *page, struct column column, enum block_role role);

/* How many of the questions other than those of `but` have this number. */
int columns_count_claims(const struct columns *page, int number, const struct column *but);

/* The column of questions that this one lies right below; or NULL. */
const struct column *columns_find_above(const struct columns *page, const struct column *column);

#endif
