/* Finds a sheet of paper against a darker desk, or a scanner's lid. */
#ifndef OMR_PHOTO_EDGES_H
#define OMR_PHOTO_EDGES_H

#include "base/image.h"
#include "base/perspective.h"

#include <stdbool.h>

enum {
    EDGES_LIMIT = 3
};

struct edges {
    /* The largest first. A shadow's edge or a clipboard can make more than one. */
    struct quad quads[EDGES_LIMIT];
    size_t count;
    bool has_surroundings; /* the picture isn't all white paper */
    bool is_uneven;        /* its border is darker than its paper, from a desk or a shadow */
    bool is_far;           /* there is a desk, and too little paper on it to find its edges */
    bool runs_off;         /* there is a desk, but the paper goes on beyond the picture */
};

/* `image` hasn't been whitened. */
struct edges edges_find(const struct image *image);

#endif
