/* Finds the code on a picture of the project's own sheet. */
#ifndef OMR_PRINT_RECOGNISE_H
#define OMR_PRINT_RECOGNISE_H

#include "base/image.h"
#include "print/design.h"

enum recognition {
    RECOGNISED_NOTHING,
    RECOGNISED_UNREADABLE_CODE, /* there is a QR code, which more detail might make readable */
    RECOGNISED_LATER_SHEET,     /* the code is ours, in a format that this release doesn't know */
    RECOGNISED_SHEET
};

/*
 * With RECOGNISED_SHEET, sets a checked `design`, and `down` to the direction in the image from the
 * sheet's top to its bottom. The image's paper is near white throughout.
 */
enum recognition design_recognise(const struct image *image, struct arena *arena,
                                  struct design *design, struct point *down);

#endif
