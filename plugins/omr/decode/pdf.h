/* PDF. A scanner's page is taken straight from its one picture, and any other is rendered. */
#ifndef OMR_DECODE_PDF_H
#define OMR_DECODE_PDF_H

#include "decode/format.h"

#include <graderd/plugin.h>

struct pdf;

/* Borrows `file`, and lives in `arena`, until it is closed. */
struct pdf *pdf_open(struct graderd_bytes file, struct arena *arena, size_t *page_count,
                     struct error *error);

/* Takes NULL too. */
void pdf_close(struct pdf *pdf);

bool pdf_decode(struct pdf *pdf, size_t index, const struct page_request *request,
                struct error *error);

#endif
