/* The `layout` option: a built-in's name, a layout file, or a picture of the blank form. */
#ifndef OMR_SCAN_OPTION_H
#define OMR_SCAN_OPTION_H

#include "locate/locate.h"

#define LAYOUT_OPTION "layout"

/* Sets what the option says to expect, which is nothing if it isn't given. */
bool option_read(const struct graderd_host *host, struct arena *arena, struct expectation *expected,
                 struct error *error);

#endif
