/* Holds a fitted layout against the numbers that are printed before its questions. */
#ifndef OMR_LOCATE_PROOF_H
#define OMR_LOCATE_PROOF_H

#include "base/image.h"
#include "locate/placement.h"

enum proof {
    PROOF_NONE, /* they can't be read, as in a mirror image */
    PROOF_CONFIRMS,
    PROOF_SLIPPED /* they are a row or a few away */
};

enum proof proof_of(const struct image *image, const struct placement *placement,
                    struct arena *arena);

#endif
