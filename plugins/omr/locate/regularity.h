/* Tells a guess that hangs together from one with pieces missing or to spare. */
#ifndef OMR_LOCATE_REGULARITY_H
#define OMR_LOCATE_REGULARITY_H

#include "locate/stance.h"

/* The layout's questions come first. `sources` has each block's grid, which is one of `grids`. */
bool regularity_holds(const struct image *image, const struct layout *layout,
                      const struct grids *grids, const struct grid *const *sources,
                      const struct stance *stance);

#endif
