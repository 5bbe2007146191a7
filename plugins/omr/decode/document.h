/* A picture or a PDF, told apart by content and decoded a page at a time. */
#ifndef OMR_DECODE_DOCUMENT_H
#define OMR_DECODE_DOCUMENT_H

#include "base/image.h"
#include "lib/error.h"

#include <graderd/probe.h>

struct document;

/* A page as a viewer shows it, after any EXIF, TIFF or PDF rotation, in square pixels. */
struct page {
    struct image image;
    struct point scale;   /* how many of the file's own pixels one of these spans, each way */
    bool has_more_detail; /* a greater `least_side` would give a larger image */
    bool is_one_bit;      /* as it was stored; its greys come from shrinking */
    bool has_colours;     /* which document_deepen_colours may act on */
    bool is_typed;        /* a PDF's page of text, with no picture */
};

/*
 * GRADERD_MINE for the formats that are read. GRADERD_MAYBE_MINE for the start of one, and for one
 * such as GIF or ZIP, which document_open refuses with advice. It reads a few bytes only.
 */
graderd_likeness document_probe(struct graderd_bytes file);

/* Borrows `file` until the document is closed. A document has at least one page. */
struct document *document_open(struct graderd_bytes file, struct error *error);

/* Takes NULL too. */
void document_close(struct document *document);

size_t document_page_count(const struct document *document);

/*
 * Decodes the page at `index`, from 0. A large page is shrunk by averaging, until its shorter side
 * has between `least_side` pixels and twice that. A small one is never enlarged, and a PDF page
 * that must be rendered gets just `least_side`. The pixels are in `arena`. A message doesn't name
 * the page, and the other pages can still be decoded after it.
 */
bool document_decode(struct document *document, size_t index, int least_side, struct arena *arena,
                     struct page *page, struct error *error);

/*
 * From now on, each pixel's grey is its darkest channel, or else its luma again. Pale red or blue
 * print is then as dark as can be had.
 */
void document_deepen_colours(struct document *document, bool deepens);

#endif
