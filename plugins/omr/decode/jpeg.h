/* JPEG, through libjpeg-turbo. */
#ifndef OMR_DECODE_JPEG_H
#define OMR_DECODE_JPEG_H

#include "decode/raster.h"

#include <graderd/plugin.h>

/* `view` overrides what the file says of its orientation and density, unless it is NULL. */
bool jpeg_decode(struct graderd_bytes file, const struct view *view,
                 const struct page_request *request, struct error *error);

#endif
