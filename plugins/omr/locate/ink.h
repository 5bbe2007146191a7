/* Decides which pixels are ink. No one way suits every scan, so there are several to try. */
#ifndef OMR_LOCATE_INK_H
#define OMR_LOCATE_INK_H

#include "base/image.h"

enum ink_view {
    INK_USUAL,
    INK_FAINT,   /* for thin or pale outlines */
    INK_STRONG,  /* for blur and shading, which join outlines to their neighbours */
    INK_MENDED,  /* for outlines broken into pieces */
    INK_HOLLOWS, /* the paper instead of the ink, for boxes that touch rules or each other */
    INK_JOINED,  /* for a letter between brackets, and outlines of dashes */
    INK_CELLS,   /* the paper between a table's rules, whatever is drawn on it */
    INK_VIEW_COUNT
};

/* Sets each pixel of `mask`, which is as large as the whitened `image`, to 1 or 0. */
void ink_find(const struct image *image, int contrast, enum ink_view view, struct image *mask);

/* What to add to a width or height in the mask, in pixels, to get that of the printed box. */
float ink_allowance(enum ink_view view);

#endif
