/* What sheets and papers are both drawn from. Lengths are in millimetres. */
#ifndef OMR_PRINT_PARTS_H
#define OMR_PRINT_PARTS_H

#include "layout/layout.h"
#include "print/words.h"

#include <cairo.h>

/* From 0 for black. */
void parts_set_grey(cairo_t *canvas, double grey);

void parts_rule(cairo_t *canvas, struct point from, struct point to);
void parts_bubbles(cairo_t *canvas, const struct layout *layout);
void parts_code(cairo_t *canvas, struct area area, const struct image *symbol);

/* Returns its width. */
float parts_caption(cairo_t *canvas, struct point at, float room, const char *caption);

/* A caption and a line to write on, with `value` printed there unless it is NULL. */
void parts_blank(cairo_t *canvas, struct point start, float right, const char *caption,
                 const char *value);

/* For a digit each. They are open at the top, so that they aren't taken for boxes. */
void parts_cells(cairo_t *canvas, struct point corner, float pitch, int count);

void parts_instruction(cairo_t *canvas, struct point at, float right, const struct words *words);

#endif
