/* Fits a page that no layout was given for: as a built-in form, or else by the best guess. */
#ifndef OMR_LOCATE_UNKNOWN_H
#define OMR_LOCATE_UNKNOWN_H

#include "locate/locate.h"
#include "locate/sight.h"

/*
 * Sets what `location` says of a guess. A built-in form that is there but doesn't fit is refused,
 * since a guess would misnumber it.
 */
struct fit unknown_fit(struct sight *sight, struct point down, struct location *location);

#endif
