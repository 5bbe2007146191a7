/* Where a layout lies on one image. It borrows the layout, and lives in the page's arena. */
#ifndef OMR_LOCATE_PLACEMENT_H
#define OMR_LOCATE_PLACEMENT_H

#include "base/warp.h"
#include "layout/layout.h"

struct placement {
    const struct layout *layout;
    struct warp warp;    /* from the layout to the image, to within a few pixels */
    struct frame *boxes; /* each of the layout's boxes, exactly */
    size_t box_count;
    const bool *is_unsure; /* per box: it may be a row or a column off; or NULL */
};

#endif
