/* Draws the project's own answer sheet. */
#ifndef OMR_PRINT_DRAW_H
#define OMR_PRINT_DRAW_H

#include "print/design.h"

#include <cairo.h>

/* Draws a checked design on white paper, where a unit of `canvas` is a millimetre. */
void design_draw(const struct design *design, cairo_t *canvas);

#endif
