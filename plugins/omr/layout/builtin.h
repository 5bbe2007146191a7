/* The forms that are known without a layout file. They are constants. */
#ifndef OMR_LAYOUT_BUILTIN_H
#define OMR_LAYOUT_BUILTIN_H

#include "layout/layout.h"

/* Ends with NULL. */
extern const struct layout *const BUILTIN_LAYOUTS[];

#endif
