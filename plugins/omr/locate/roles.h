/* Decides which of the blocks found on a page are questions. */
#ifndef OMR_LOCATE_ROLES_H
#define OMR_LOCATE_ROLES_H

#include "layout/layout.h"

#include <stdbool.h>

/*
 * Sets each block's role. Their options run across an upright page, and `numbered` says for each
 * whether something is printed before its rows. Returns how many questions there are.
 */
size_t roles_assign(struct block *blocks, const bool *numbered, size_t count);

#endif
