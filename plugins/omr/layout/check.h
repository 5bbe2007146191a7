/* Whether a layout could be a printed form. */
#ifndef OMR_LAYOUT_CHECK_H
#define OMR_LAYOUT_CHECK_H

#include "base/problem.h"
#include "layout/layout.h"

/* Fails with GRADERD_BAD_OPTIONS, naming the block and the layout file's key. */
bool layout_check(const struct layout *layout, struct problem *problem);

#endif
