/* Paints over the straight lines that dirt on a feeder's glass, or a fax's lost rows, leave. */
#ifndef OMR_PRINT_STREAKS_H
#define OMR_PRINT_STREAKS_H

#include "base/image.h"

#include <stdbool.h>

/*
 * Replaces each thin band of rows or columns that is all ink, or all paper amid ink, with what lies
 * beside it. Ink is darker than `threshold`. Returns whether there was one.
 */
bool streaks_mend(struct image *image, int threshold, struct arena *arena);

#endif
