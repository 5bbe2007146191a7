/* Draws a page of a paper on white, where a unit of the canvas is a millimetre. */
#ifndef OMR_PRINT_FOLIO_DRAW_H
#define OMR_PRINT_FOLIO_DRAW_H

#include "print/folio.h"

#include <cairo.h>

/* What is the same on every copy of its kind. */
void folio_draw_body(const struct folio *folio, const struct words *words, cairo_t *canvas);

/* The code, and whose copy it is. `name` may be "". */
void folio_draw_heading(const struct folio *folio, const char *name, const struct words *words,
                        cairo_t *canvas);

#endif
