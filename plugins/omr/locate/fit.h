/* Finds the one place where a known layout lies on a page, or says why there isn't one. */
#ifndef OMR_LOCATE_FIT_H
#define OMR_LOCATE_FIT_H

#include "locate/pairing.h"
#include "locate/verify.h"

struct fit {
    struct evidence evidence;
    struct placement placement; /* the best that was found, if the evidence has any boxes */
    bool either_way_up;         /* nothing tells, so the page was taken as it lies */
};

/* `down`, unless it is zero, is the direction from the sheet's top to its bottom. */
struct fit fit_layout(const struct survey *survey, const struct plan *plan, struct point down,
                      struct arena *arena);

/* The one that came nearer to fitting. */
static inline struct fit fit_better(struct fit a, struct fit b)
{
    return b.evidence.verdict > a.evidence.verdict ? b : a;
}

#endif
