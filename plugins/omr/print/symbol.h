/* Decodes the QR code that three finders belong to. */
#ifndef OMR_PRINT_SYMBOL_H
#define OMR_PRINT_SYMBOL_H

#include "base/image.h"

#include <graderd/plugin.h>

#include <stdbool.h>

/* Where a code lies in a picture. */
struct symbol {
    struct point corner; /* the centre of the top left finder */
    struct point right;  /* from there to the top right one */
    struct point down;   /* and to the bottom left one */
};

/* Sets `text`, which lives in `arena`. Fails if the code can't be decoded. */
bool symbol_read(const struct image *image, const struct symbol *symbol, struct arena *arena,
                 struct graderd_bytes *text);

#endif
