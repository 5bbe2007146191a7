/* Finds the three nested squares at a QR code's corners, at any angle and with unequal scales. */
#ifndef OMR_PRINT_FINDERS_H
#define OMR_PRINT_FINDERS_H

#include "base/image.h"

enum {
    FINDER_LIMIT = 24,
    FINDER_MODULES = 7
};

struct finder {
    struct point centre;
    struct point span; /* its width and height through the centre, in pixels */
    int sightings;     /* how many rows of the search crossed it */
};

struct finders {
    struct finder items[FINDER_LIMIT];
    int count;
};

/* Adds those that `finders` lacks, while there is room. Ink is darker than `threshold`. */
void finders_search(const struct image *image, int threshold, struct finders *finders);

/* The grey halfway between the paper and the darkest print. */
int finders_threshold(const struct image *image);

#endif
