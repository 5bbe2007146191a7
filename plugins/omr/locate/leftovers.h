/* Signs that a page's numbered columns aren't all of its questions, or aren't its boxes. */
#ifndef OMR_LOCATE_LEFTOVERS_H
#define OMR_LOCATE_LEFTOVERS_H

#include "locate/columns.h"

struct leftovers {
    bool are_any;
    size_t questions; /* in columns that are just like the usual one */
};

/* Unless `desk` runs down, the fields must have been named. */
struct leftovers leftovers_find(const struct reading_desk *desk, const struct columns *page,
                                const struct column *usual);

#endif
