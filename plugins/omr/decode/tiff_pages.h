/* Finds the pages of a TIFF, and checks that all of their data is there. */
#ifndef OMR_DECODE_TIFF_PAGES_H
#define OMR_DECODE_TIFF_PAGES_H

#include "decode/format.h"

#include <graderd/plugin.h>

struct tiff_pages {
    uint64_t *directories; /* each page's offset in the file */
    size_t count;
};

/* Leaves out thumbnails and masks. Fails if no page remains. */
bool tiff_pages_find(struct graderd_bytes file, struct arena *arena, struct tiff_pages *pages,
                     struct error *error);

#endif
