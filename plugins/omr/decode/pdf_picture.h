/* Decodes a PDF page that is one picture, without rendering it. */
#ifndef OMR_DECODE_PDF_PICTURE_H
#define OMR_DECODE_PDF_PICTURE_H

#include "decode/pdf_content.h"

enum pdf_picture_result {
    PDF_PICTURE_DECODED,
    PDF_PICTURE_UNSUITABLE, /* the page must be rendered after all */
    PDF_PICTURE_FAILED
};

/* Gives the whole page, with the picture in its place. */
enum pdf_picture_result pdf_picture_decode(qpdf_data qpdf, const struct pdf_page *page,
                                           const struct pdf_placement *placement,
                                           const struct page_request *request, struct error *error);

/* Before a page is rendered: fails if a picture among its resources is too large, or a bad JPEG. */
bool pdf_picture_check_all(qpdf_data qpdf, qpdf_oh resources, struct error *error);

#endif
