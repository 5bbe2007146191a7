/* Text files as editors save them. */
#ifndef LIB_ENCODING_H
#define LIB_ENCODING_H

#include "lib/buffer.h"
#include "lib/error.h"

/*
 * Rewrites `text` with "\n" line ends, plain spaces for no-break ones, and neither a byte-order
 * mark nor a final Ctrl-Z. UTF-16 and UTF-32 become UTF-8. Fails on a file that isn't text.
 */
bool encoding_normalise(struct buffer *text, struct error *error);

#endif
