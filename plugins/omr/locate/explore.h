/* Finds every grid of boxes on a page that has no layout. */
#ifndef OMR_LOCATE_EXPLORE_H
#define OMR_LOCATE_EXPLORE_H

#include "locate/grid.h"

/* The first is the largest patch's. There are none if the page has no boxes, or too many. */
struct grids explore_page(const struct survey *survey, struct arena *arena);

#endif
