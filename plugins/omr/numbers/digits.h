/* Reads printed digits with Tesseract, which is loaded when it is first needed. */
#ifndef OMR_NUMBERS_DIGITS_H
#define OMR_NUMBERS_DIGITS_H

#include "base/image.h"

enum {
    DIGITS_HEIGHT = 20, /* pixels, that a line's digits should have */
    DIGITS_MARGIN = 6,  /* and the paper around them */
    DIGITS_SIZE = 16
};

struct digits {
    char text[DIGITS_SIZE]; /* "" if there are none, or Tesseract isn't installed */
};

/*
 * One line of dark print on white. A line that looks just like an earlier one gets that one's
 * reading, so a pile of one form costs little more than its first few sheets.
 */
struct digits digits_read(const struct image *line);

#endif
