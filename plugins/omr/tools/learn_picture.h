/* Draws a blank form upright, with what each of its blocks is taken to be. */
#ifndef OMR_TOOLS_LEARN_PICTURE_H
#define OMR_TOOLS_LEARN_PICTURE_H

#include "base/image.h"
#include "tools/learn_draft.h"

/* Writes a PNG file. `image` is the one that the draft was found on. */
bool learn_picture_write(const char *path, const struct image *image, const struct draft *draft,
                         struct arena *arena, struct error *error);

#endif
