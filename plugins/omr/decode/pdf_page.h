/* Finds a page in a PDF's page tree, reading only the nodes on the way to it. */
#ifndef OMR_DECODE_PDF_PAGE_H
#define OMR_DECODE_PDF_PAGE_H

#include "decode/format.h"
#include "decode/pdf_objects.h"

#include <cairo.h>

/* Its handles last until qpdf_oh_release_all. */
struct pdf_page {
    qpdf_oh object;
    qpdf_oh resources;
    struct point size;       /* in points, as shown: cropped and rotated */
    cairo_matrix_t to_shown; /* from the page's own space to points from the top left corner */
};

/* Fails if there are too many, or more than it says. It is 0 if they can't be found. */
bool pdf_page_count(qpdf_data qpdf, size_t *count, struct error *error);

bool pdf_page_find(qpdf_data qpdf, size_t index, struct pdf_page *page, struct error *error);

/* The upright bounds of a PDF rectangle (x, y, x, y) under a matrix. */
struct area pdf_page_bounds(const cairo_matrix_t *matrix, const double corners[4]);

struct area pdf_page_overlap(struct area a, struct area b);

#endif
