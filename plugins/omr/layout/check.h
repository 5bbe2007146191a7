/* Whether a layout could be a printed form. */
#ifndef OMR_LAYOUT_CHECK_H
#define OMR_LAYOUT_CHECK_H

#include "layout/layout.h"
#include "lib/error.h"

#include <graderd/plugin.h>

static const float LAYOUT_SMALLEST_BOX = 1 / 500.F; /* of the page's longer side: 0.6 mm on A4 */
static const float LAYOUT_LARGEST_BOX = 1 / 4.F;    /* likewise: 74 mm */
static const float LAYOUT_USUAL_PITCH = 1.5F; /* in box sizes, for a step that is never taken */

/* Whether a box's centre may lie there. */
bool layout_is_on_page(struct point place, struct point page);

/* Fails with GRADERD_BAD_OPTIONS, naming `key`. */
bool layout_check_page(struct point page, const char *key, struct error *error);

/* Fails with GRADERD_BAD_OPTIONS, naming the block and the layout file's key. */
bool layout_check(const struct layout *layout, struct error *error);

#endif
