/* Measures how sharp a page's print is. */
#ifndef OMR_PHOTO_FOCUS_H
#define OMR_PHOTO_FOCUS_H

#include "base/image.h"

/* Roughly how far an edge of print is smeared, as a share of a whitened page's shorter side. */
float focus_blur(const struct image *image);

#endif
