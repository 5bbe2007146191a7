/* Moves one roughly measured block onto the boxes that lie nearest to it. */
#ifndef OMR_LOCATE_NUDGE_H
#define OMR_LOCATE_NUDGE_H

#include "base/perspective.h"
#include "layout/layout.h"
#include "locate/survey.h"

struct nudger {
    const struct survey *survey;
    struct perspective view; /* from the layout to the image */
    struct point shift;      /* of the whole layout, in its own unit */
    bool knows_sizes;        /* the blocks' sizes have been measured on this page */
    const bool *is_taken;    /* per blob: it is surely another block's; or NULL */
};

struct nudged {
    size_t near;       /* blobs within half a step of its boxes */
    size_t found;      /* and in line */
    float drift;       /* how far it moved, in steps */
    bool is_ambiguous; /* it may have been forced onto other boxes */
};

/* A block of one row or column has no step to the next, so it is given one. */
struct block nudge_prepare(const struct block *block);

/* Whether there is a blob where one of a prepared block's boxes is expected. */
bool nudge_hits(const struct nudger *nudger, const struct block *block, size_t box);

/* Changes a prepared block's origin and steps, and sets `seen` for each of its boxes. */
struct nudged nudge_block(const struct nudger *nudger, struct block *block,
                          const struct blob **seen);

#endif
