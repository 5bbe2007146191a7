/*
 * The fast path for rows of grey values as programs write them: five numbers of up to three digits
 * among spaces, tabs, commas, semicolons or quotes, and a line end. It refuses nothing. It stops at
 * any other line, which is then for the SDK's reader to take or to explain. That includes a line
 * where a comma might be a fraction's: it stands between two digits, and there are other blanks.
 */
#ifndef OMR_TEXT_PLAIN_ROWS_H
#define OMR_TEXT_PLAIN_ROWS_H

#include "text/results.h"

#include <graderd/text.h>

/* Reads up to `capacity` rows with their line ends, and returns how many, which may be 0. */
size_t plain_rows_read(struct graderd_text *text, struct question *questions, size_t capacity);

#endif
