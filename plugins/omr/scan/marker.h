/* The picture of the marker that a layout is measured from. */
#ifndef OMR_SCAN_MARKER_H
#define OMR_SCAN_MARKER_H

#include "base/image.h"
#include "lib/error.h"

#include <graderd/plugin.h>

/* Decodes `file` into `arena`, and refuses one that shows nothing. A failure quotes `name`. */
const struct image *marker_decode(struct graderd_bytes file, const char *name, struct arena *arena,
                                  struct error *error);

#endif
