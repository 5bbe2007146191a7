/* Whether a grid may go on beyond the edge of the image. */
#ifndef OMR_LOCATE_MARGIN_H
#define OMR_LOCATE_MARGIN_H

#include "locate/grid.h"

enum margin {
    MARGIN_CLEAR,
    MARGIN_TIGHT, /* the next boxes would be wholly out of view */
    MARGIN_CUT    /* the image ends within a line of boxes */
};

/* That of its worst side. */
enum margin margin_of(const struct image *image, const struct grid *grid);

#endif
