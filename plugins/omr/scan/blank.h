/* Learns a layout from a picture or PDF of the blank form. */
#ifndef OMR_SCAN_BLANK_H
#define OMR_SCAN_BLANK_H

#include "scan/sheet.h"

#include <graderd/plugin.h>

#define LEARNED_LAYOUT "learned"

/*
 * Finds the first page that has boxes. Its placement's layout is the one learned. `down`, unless it
 * is zero, is the direction from the form's top to its bottom. `arena` must be empty.
 */
bool blank_learn(struct graderd_bytes file, struct point down, struct arena *arena,
                 struct sheet *sheet, struct error *error);

/* A copy that outlives the picture. */
const struct layout *blank_keep(const struct layout *layout, struct arena *arena);

/* A sheet's guess, as a layout for other sheets. It borrows the sheet's blocks. */
struct layout *blank_layout_of(const struct sheet *sheet, struct arena *arena);

#endif
