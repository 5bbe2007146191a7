/* Tells a page's questions, and their ids, by the numbers that are printed before them. */
#ifndef OMR_LOCATE_NUMBERED_H
#define OMR_LOCATE_NUMBERED_H

#include "locate/ids.h"

struct numbered {
    struct columns columns;
    struct ids ids;    /* there are none if no grid has a sequence */
    size_t suspected;  /* questions, with the columns that are just like theirs */
    bool is_borne_out; /* the numbers account for every question, and none is missing */
};

/* Sets the roles, names and ranks of the columns' blocks. */
struct numbered numbered_find(const struct reading_desk *desk);

#endif
