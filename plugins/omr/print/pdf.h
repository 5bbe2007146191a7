/* The project's own sheets as a PDF. */
#ifndef OMR_PRINT_PDF_H
#define OMR_PRINT_PDF_H

#include "print/design.h"

#include <cairo.h>
#include <stdio.h>

/* `page` and the canvas are in millimetres. `draw` shows each page. */
bool pdf_write(struct point page, void (*draw)(cairo_t *canvas, const void *context),
               const void *context, FILE *file, struct error *error);

/* Writes a page for each of one or more checked designs, which share a paper size. */
bool design_write_pdf(const struct design *designs, size_t count, FILE *file, struct error *error);

#endif
