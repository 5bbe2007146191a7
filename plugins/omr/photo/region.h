/* The rough outline of the largest light region in a small picture. */
#ifndef OMR_PHOTO_REGION_H
#define OMR_PHOTO_REGION_H

#include "base/image.h"
#include "base/perspective.h"

#include <stdbool.h>

struct light_region {
    struct quad quad; /* the largest that its corners span; its area may be 0 */
    bool touches_the_border;
};

/* Of the pixels that are lighter than `threshold`. Its working memory stays in `arena`. */
struct light_region light_region_above(const struct image *image, int threshold,
                                       struct arena *arena);

#endif
