/* Moves each box from where the page's warp puts it to where it and its neighbours were seen. */
#ifndef OMR_LOCATE_REFINE_H
#define OMR_LOCATE_REFINE_H

#include "locate/blobs.h"
#include "locate/placement.h"

/* `seen` has, for each of the layout's boxes, its blob or NULL. */
struct placement refine_placement(const struct layout *layout, const struct warp *warp,
                                  const struct blob *const *seen, struct arena *arena);

/*
 * A guessed block is regular, so no warp gives it the taper that a photo may have. If `centres`, at
 * which its boxes were seen, show one, this sets the boxes by them and returns true.
 */
bool refine_for_taper(const struct block *block, const struct point *centres, struct frame *boxes);

#endif
