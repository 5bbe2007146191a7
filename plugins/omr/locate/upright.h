/* Tells which way up a page is, where its boxes alone would fit either way. */
#ifndef OMR_LOCATE_UPRIGHT_H
#define OMR_LOCATE_UPRIGHT_H

#include "base/image.h"
#include "locate/placement.h"

/* By how much one score must beat another to be believed. */
#define UPRIGHT_DECISIVE 0.15F

/* Higher for a placement that is the right way up. Clear evidence is worth about 1. */
float upright_score(const struct image *image, const struct placement *placement,
                    struct arena *arena);

/*
 * How plainly something like a number is printed beside a box, from 0 to 1. `outward` leads away
 * from the box by one option, and `along` to the next question.
 */
float upright_number_beside(const struct image *image, const struct frame *box,
                            struct point outward, struct point along);

#endif
