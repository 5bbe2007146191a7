/* Undoes what the scanner or the light did to the paper. */
#ifndef OMR_LOCATE_PAPER_H
#define OMR_LOCATE_PAPER_H

#include "base/image.h"

/* Makes the paper white throughout, however it was lit or tinted, and paints over streaks. */
void paper_whiten(struct image *image, struct arena *arena);

/* How much darker than white the print on a whitened page is, from 0 to 255. */
int paper_contrast(const struct image *image);

#endif
