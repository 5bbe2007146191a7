/* Undoes what the scanner or the light did to the paper. */
#ifndef OMR_LOCATE_PAPER_H
#define OMR_LOCATE_PAPER_H

#include "base/image.h"

#include <stdbool.h>

/* Whether the page was scanned in black and white, before it was shrunk or whitened. */
bool paper_lacks_greys(const struct image *image);

/* Makes the paper white throughout, however it was lit or tinted, and paints over streaks. */
void paper_whiten(struct image *image, bool has_shadows, struct arena *arena);

/* How much darker than white the print on a whitened page is, from 0 to 255. */
int paper_contrast(const struct image *image);

/* Darkens the print of a pale page, and its pencil with it. Returns the new contrast. */
int paper_deepen(struct image *image, int contrast);

#endif
