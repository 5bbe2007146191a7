/* Measures and compares the print that lies around a form's boxes. */
#ifndef OMR_LOCATE_IMPRINT_H
#define OMR_LOCATE_IMPRINT_H

#include "base/image.h"
#include "locate/placement.h"

const struct imprint *imprint_take(const struct image *image, const struct placement *placement,
                                   struct arena *arena);

/* Their correlation, from -1 to 1. */
float imprint_likeness(const struct imprint *a, const struct imprint *b);

#endif
