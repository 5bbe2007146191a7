/* Cuts out the number that is printed beside a row of boxes, clear of rules and neighbours. */
#ifndef OMR_NUMBERS_LEGEND_H
#define OMR_NUMBERS_LEGEND_H

#include "numbers/shapes.h"

/*
 * The evidence for each number: the logarithm of how much likelier the print makes it. So that of
 * several rows adds up. It is from about -2 to 6, and is 0 where nothing is printed.
 */
struct legend {
    float evidence[NUMBER_COUNT];
};

/* Of the number that is nearest to the strip's right end. A strip is about one row high. */
void legend_read(const struct image *image, struct frame strip, struct legend *legend);

#endif
