/* Cuts out the number that is printed beside a row of boxes, clear of rules and neighbours. */
#ifndef OMR_NUMBERS_LEGEND_H
#define OMR_NUMBERS_LEGEND_H

#include "base/image.h"

/* In place of a number. */
enum {
    LEGEND_UNREAD = -1,
    LEGEND_NOTHING = -2 /* is printed there */
};

enum {
    LEGEND_BUDGET = 700 /* for one search of a page, which bounds its time at about a second */
};

/* Reads one whitened image's legends. */
struct legends {
    const struct image *image;
    int *budget; /* how many more may be read */
};

/* The number that is nearest to the strip's right end. A strip is about one row high. */
int legend_read(const struct legends *legends, struct frame strip);

#endif
