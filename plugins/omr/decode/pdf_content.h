/* Decides whether a PDF page shows nothing but one picture, by following its drawing commands. */
#ifndef OMR_DECODE_PDF_CONTENT_H
#define OMR_DECODE_PDF_CONTENT_H

#include "decode/pdf_page.h"

enum pdf_content {
    PDF_CONTENT_ONE_PICTURE,
    PDF_CONTENT_OTHER,  /* or anything that isn't understood here */
    PDF_CONTENT_DAMAGED /* rendering would leave something out, and not say so */
};

struct pdf_placement {
    qpdf_oh picture;
    cairo_matrix_t matrix; /* from the picture's unit square to the page as shown */
    struct area area;      /* that it covers there */
};

/* `placement` is set for PDF_CONTENT_ONE_PICTURE, which is upright, mirrored or quarter-turned. */
enum pdf_content pdf_content_examine(qpdf_data qpdf, const struct pdf_page *page,
                                     struct pdf_placement *placement);

#endif
