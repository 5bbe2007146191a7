/* Measures the boxes that were found for a roughly measured layout. */
#ifndef OMR_LOCATE_SIZING_H
#define OMR_LOCATE_SIZING_H

#include "locate/nudge.h"

/*
 * Gives each of `blocks` the size and shape of the boxes in `seen` that belong to it, or to any
 * block of the same nominal size. `seen` has, for each of their boxes, its blob or NULL.
 */
void sizing_measure(const struct nudger *nudger, const struct blob *const *seen,
                    struct block *blocks, size_t count, struct arena *arena);

#endif
