/* Finds the code on a picture of the project's own sheet. */
#ifndef OMR_PRINT_RECOGNISE_H
#define OMR_PRINT_RECOGNISE_H

#include "base/image.h"
#include "print/folio.h"
#include "print/symbol.h"

enum recognition {
    RECOGNISED_NOTHING,
    RECOGNISED_UNREADABLE_CODE, /* there is a QR code, which more detail might make readable */
    RECOGNISED_LATER_SHEET,     /* the code is ours, in a format that this release doesn't know */
    RECOGNISED_SHEET,
    RECOGNISED_FOLIO
};

struct sighted_folio {
    struct folio folio;
    struct symbol symbol;
    int modules;
    int threshold; /* at which its finders showed */
};

/*
 * With RECOGNISED_SHEET, sets a checked `design`, and `down` to the direction in the image from the
 * sheet's top to its bottom. With RECOGNISED_FOLIO, sets `sighted`. The image's paper is near white
 * throughout.
 */
enum recognition design_recognise(const struct image *image, struct arena *arena,
                                  struct design *design, struct point *down,
                                  struct sighted_folio *sighted);

#endif
