/* HEIC and AVIF, through libheif. It is loaded when a file first needs it, with all its codecs. */
#ifndef OMR_DECODE_HEIF_H
#define OMR_DECODE_HEIF_H

#include "decode/format.h"

struct heif;

/* Borrows `file`, and lives in `arena`, until it is closed. `format` is its name, for messages. */
struct heif *heif_open(struct graderd_bytes file, const char *format, struct arena *arena,
                       size_t *page_count, struct error *error);

/* Takes NULL too. */
void heif_close(struct heif *heif);

bool heif_decode(struct heif *heif, size_t index, const struct page_request *request,
                 struct error *error);

#endif
