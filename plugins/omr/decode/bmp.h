/* BMP, as Windows and OS/2 write it. */
#ifndef OMR_DECODE_BMP_H
#define OMR_DECODE_BMP_H

#include "decode/format.h"

bool bmp_decode(struct graderd_bytes file, const struct page_request *request, struct error *error);

#endif
