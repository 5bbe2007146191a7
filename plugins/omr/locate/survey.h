/* What one view of the ink finds on a page, before any layout is tried on it. */
#ifndef OMR_LOCATE_SURVEY_H
#define OMR_LOCATE_SURVEY_H

#include "locate/ink.h"
#include "locate/patches.h"

struct survey {
    const struct image *image; /* whitened */
    struct blobs blobs;
    struct patches patches;
};

/* Borrows `image`. `contrast` is from paper_contrast or paper_deepen. */
struct survey survey_page(const struct image *image, int contrast, enum ink_view view,
                          struct arena *arena);

#endif
