/*
 * Renders PDF pages with Poppler. It is loaded when a page first needs it, because it would double
 * the time that every worker takes to start.
 */
#ifndef OMR_DECODE_PDF_RENDER_H
#define OMR_DECODE_PDF_RENDER_H

#include "decode/format.h"

#include <cairo.h>
#include <graderd/plugin.h>

struct pdf_renderer;

/* Borrows `file` until it is closed. */
struct pdf_renderer *pdf_renderer_open(struct graderd_bytes file, struct error *error);

/* Takes NULL too. */
void pdf_renderer_close(struct pdf_renderer *renderer);

size_t pdf_renderer_page_count(const struct pdf_renderer *renderer);

bool pdf_render(struct pdf_renderer *renderer, size_t index, const struct page_request *request,
                struct error *error);

/* Draws a page as large as fits the area, which is upright; a wide one is turned. */
void pdf_renderer_draw(struct pdf_renderer *renderer, size_t index, struct area area,
                       cairo_t *canvas);

#endif
