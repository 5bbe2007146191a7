/* Makes a photographed page look as if it had been scanned. */
#ifndef OMR_PHOTO_FLATTEN_H
#define OMR_PHOTO_FLATTEN_H

#include "base/image.h"
#include "base/perspective.h"

#include <stdbool.h>

/* A sine: 8 degrees. A page that is turned further is taken for a photo. */
static const float SCANNER_MOST_SKEW = 0.14F;

/* Whether the page is so small, turned or tilted in the image that it is better flattened. */
bool flatten_is_needed(const struct image *image, const struct quad *page);

/* The page alone, in its true proportions. Sets `view` to the map from it back to `image`. */
struct image flatten_page(const struct image *image, const struct quad *page,
                          struct perspective *view, struct arena *arena);

#endif
