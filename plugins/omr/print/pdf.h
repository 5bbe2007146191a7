/* The project's own sheets as a PDF. */
#ifndef OMR_PRINT_PDF_H
#define OMR_PRINT_PDF_H

#include "print/design.h"

#include <stdio.h>

/* Writes a page for each of one or more checked designs, which share a paper size. */
bool design_write_pdf(const struct design *designs, size_t count, FILE *file, struct error *error);

#endif
