/* Puts a layout's blocks in reading order, and numbers their questions. */
#ifndef OMR_LOCATE_NUMBERING_H
#define OMR_LOCATE_NUMBERING_H

#include "layout/layout.h"
#include "lib/arena.h"

bool numbering_comes_before(const struct block *a, const struct block *b);

/*
 * Fills `order` with the blocks' indices: the questions down each column from the left, and then
 * the other blocks likewise.
 */
void numbering_order(const struct block *blocks, size_t count, size_t *order);

/* Names the questions q1, q2 and so on, in the order of the blocks. */
void numbering_name(struct block *blocks, size_t count, struct arena *arena);

#endif
