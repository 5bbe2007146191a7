/* What each file format gives to document.c, and the errors that they word alike. */
#ifndef OMR_DECODE_FORMAT_H
#define OMR_DECODE_FORMAT_H

#include "decode/document.h"

enum {
    /* Twenty reams of paper. */
    FORMAT_MAX_PAGES = 10000
};

/* The arguments of document_decode. */
struct page_request {
    int least_side;
    struct arena *arena; /* for the page's pixels only */
    struct page *page;
};

/* `format` is a name such as "JPEG". Each of these returns false. */
bool format_cut_off(const char *format, struct error *error);
bool format_damaged(const char *format, const char *detail, struct error *error);
bool format_too_many_pages(struct error *error);
bool format_out_of_memory(struct error *error);

#endif
