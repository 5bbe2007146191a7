/* Finds two or four sheets that lie side by side in one picture. */
#ifndef OMR_SCAN_SEVERAL_H
#define OMR_SCAN_SEVERAL_H

#include "scan/sheet.h"

enum {
    SEVERAL_LIMIT = 4
};

/*
 * Returns how many there are, by rows; or 0 unless each equal part of the page has a sheet, and all
 * have the same questions.
 */
size_t several_find(struct document *document, size_t index, const struct expectation *expected,
                    struct arena *arena, struct sheet sheets[SEVERAL_LIMIT]);

#endif
