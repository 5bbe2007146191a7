/* Compares each box with how a box of its letter looks on the same sheet when it is empty. */
#ifndef OMR_MARKS_MEASURE_H
#define OMR_MARKS_MEASURE_H

#include "base/image.h"
#include "locate/placement.h"

/* Each is a share, from 0 for an empty box up to 1. */
struct measure {
    float level;  /* of the light inside the box, that is gone; below 0 if it is lighter */
    float stroke; /* the same, but counting only ink that no misplaced print could explain */
    float spill;  /* likewise, just outside the box */
    float ring;   /* of the directions from it, that have ink; rings.h sets it */
    float arms;   /* of the light, that is gone somewhere off each of three corners */
    float bare;   /* of the paper inside the box, that the mark leaves untouched */
    float fading; /* of the printed outline, that is gone */
    float leeway; /* by which the level may be off, where no box of its letter is empty */
};

/* One for each of the placement's boxes. `image` is whitened. */
struct measure *measure_boxes(const struct image *image, const struct placement *placement,
                              struct arena *arena);

#endif
