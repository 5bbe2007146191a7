/* Hands a scanned sheet to the host: its lines of the answer, its detail and its pictures. */
#ifndef OMR_REPORT_REPORT_H
#define OMR_REPORT_REPORT_H

#include "base/perspective.h"
#include "decode/document.h"
#include "marks/reading.h"

struct sheet_number {
    size_t page;  /* from 1 */
    size_t place; /* among that page's sheets, from 0 */
};

/*
 * The reading's boxes are in the pixels of `page->image`, and `view` leads from those to the pixels
 * that `page->scale` is for.
 */
void report_sheet(const struct graderd_host *host, struct sheet_number number,
                  const struct page *page, const struct perspective *view,
                  const struct reading *reading, struct arena *arena);

/* Attaches the picture of a page that is to be rejected, for a person to place. */
void report_rejected(const struct graderd_host *host, size_t page, const struct image *image,
                     struct arena *arena);

#endif
