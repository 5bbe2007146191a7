/* Moves each box from where the page's warp puts it to where it and its neighbours were seen. */
#ifndef OMR_LOCATE_REFINE_H
#define OMR_LOCATE_REFINE_H

#include "locate/blobs.h"
#include "locate/placement.h"

/* `seen` has, for each of the layout's boxes, its blob or NULL. */
struct placement refine_placement(const struct layout *layout, const struct warp *warp,
                                  const struct blob *const *seen, struct arena *arena);

#endif
