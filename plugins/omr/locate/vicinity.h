/* Guesses where the page is from its boxes, when its edges can't be seen against the desk. */
#ifndef OMR_LOCATE_VICINITY_H
#define OMR_LOCATE_VICINITY_H

#include "base/image.h"
#include "base/perspective.h"

/*
 * A rectangle on the paper that holds all its boxes, with room for a heading; or a quad with no
 * area. `image` is whitened.
 */
struct quad vicinity_of_boxes(const struct image *image);

#endif
