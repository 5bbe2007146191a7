/* One page of a TIFF, through libtiff. */
#ifndef OMR_DECODE_TIFF_PAGE_H
#define OMR_DECODE_TIFF_PAGE_H

#include "decode/raster.h"

#include <graderd/plugin.h>

/*
 * Decodes the page whose directory is at that offset. `view` overrides what the file says of its
 * orientation and density, unless it is NULL.
 */
bool tiff_page_decode(struct graderd_bytes file, uint64_t directory, const struct view *view,
                      const struct page_request *request, struct error *error);

#endif
