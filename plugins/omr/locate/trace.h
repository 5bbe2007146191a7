/* Traces the connected pieces of a mask. */
#ifndef OMR_LOCATE_TRACE_H
#define OMR_LOCATE_TRACE_H

#include "locate/blobs.h"
#include "locate/ink.h"

/* The pieces of a mask from ink_find that could be boxes. */
struct blobs trace_blobs(const struct image *mask, enum ink_view view, struct arena *arena);

#endif
