/* Follows one pairing outwards over the whole form, bending the fit as it goes. */
#ifndef OMR_LOCATE_MATCH_H
#define OMR_LOCATE_MATCH_H

#include "base/warp.h"
#include "locate/pairing.h"

enum {
    MATCH_BOX_POINTS = 2 /* for a box that is found. One that may be under a mark gets half. */
};

struct match {
    const struct pairing *pairing;
    struct warp warp;
    int lost_points;
};

/* Fails once more than `bearable_loss` points are lost, or if little but the pairing agrees. */
bool match_grow(const struct survey *survey, const struct plan *plan, const struct pairing *pairing,
                int bearable_loss, struct match *match);

/* The blob that is the box at `place`, or a mark over it; or NULL. */
const struct blob *match_blob_at(const struct survey *survey, const struct plan *plan,
                                 const struct pairing *pairing, const struct block *block,
                                 struct point place);

#endif
