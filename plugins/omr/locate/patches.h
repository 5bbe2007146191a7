/* Blobs of one size that lie in rows and columns. Boxes do; the letters of a text don't. */
#ifndef OMR_LOCATE_PATCHES_H
#define OMR_LOCATE_PATCHES_H

#include "locate/blobs.h"

/* Pixels. Most letters at 100 dpi are narrower, and no box that can be read is. */
static const float PATCH_SMALLEST_BOX = 8;
static const float PATCH_PITCH_SHARE = 0.08F; /* by which the steps of like grids differ */

struct member {
    struct blob *blob;
    int column; /* from 0 */
    int row;
};

/* Its rows and columns are the image's, roughly. A patch may have holes, and any outline. */
struct patch {
    struct member *members;
    size_t count;
    int columns;
    int rows;
    struct point across; /* the mean step to the next column */
    struct point down;   /* and to the next row, which is clockwise of that */
    struct point size;   /* of its usual blob */
};

struct patches {
    struct patch **items; /* the likeliest to be boxes first */
    size_t count;
};

/* Sets each member's `patch`. A step may miss its place by `tolerance` times its length. */
struct patches patches_find(struct blobs *blobs, float tolerance, struct arena *arena);

/* The shorter of its steps. */
static inline float patch_pitch(const struct patch *patch)
{
    return lesser(point_length(patch->across), point_length(patch->down));
}

#endif
