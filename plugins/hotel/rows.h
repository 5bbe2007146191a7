/* Reads a sign's header and rows from text. Mistakes are refused through the reader. */
#ifndef HOTEL_ROWS_H
#define HOTEL_ROWS_H

#include "sign.h"

#include <graderd/text.h>

#define SIGN_ALPHABET "A-Z"

struct header {
    size_t rows;
    size_t columns;
};

struct header rows_read_header(struct graderd_text *text);

/* Reads the rest of the text into `sign`, or only checks it if `sign` is NULL. */
void rows_read(struct graderd_text *text, struct header header, struct sign *sign);

/* Where a cell is in the file. `start` is a reader from just after the header. */
struct graderd_place rows_locate(const struct graderd_text *start, struct header header,
                                 struct cell cell);

#endif
