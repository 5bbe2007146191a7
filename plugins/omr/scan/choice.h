/*
 * Chooses between a page's own guess and a layout that was learned from another page. A blank form
 * is tried first, and another sheet's proposal last.
 */
#ifndef OMR_SCAN_CHOICE_H
#define OMR_SCAN_CHOICE_H

#include "scan/sheet.h"

/* As sheet_find. It sets the sheet's proposal too, which no other sheet's has any bearing on. */
enum sheet_outcome choice_find(struct document *document, size_t index, struct area part,
                               const struct expectation *expected, struct arena *arena,
                               struct sheet *sheet, struct error *error);

#endif
