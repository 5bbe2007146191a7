/*
 * Reads the rows that plain_rows.h describes with AVX2, as long as they fit in 32 bytes. On a
 * processor without it, it reads none.
 */
#ifndef OMR_TEXT_VECTOR_ROWS_H
#define OMR_TEXT_VECTOR_ROWS_H

#include "text/results.h"

#include <graderd/plugin.h>

/* Takes up to `capacity` rows off the front of `rest`, and returns how many, which may be 0. */
size_t vector_rows_read(struct graderd_bytes *rest, struct question *questions, size_t capacity);

#endif
