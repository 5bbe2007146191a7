/* Text files as editors save them. */
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/buffer.h"
#include "base/error.h"

/*
 * Rewrites `text` with "\n" line ends, plain spaces for no-break ones, and neither a byte-order
 * mark nor a final Ctrl-Z. UTF-16 and UTF-32 become UTF-8. Fails on a file that isn't text.
 */
bool encoding_normalise(struct buffer *text, struct error *error);

#endif
