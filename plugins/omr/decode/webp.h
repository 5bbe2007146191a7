/* WebP, through libwebp. */
#ifndef OMR_DECODE_WEBP_H
#define OMR_DECODE_WEBP_H

#include "decode/format.h"

bool webp_decode(struct graderd_bytes file, const struct page_request *request,
                 struct error *error);

#endif
