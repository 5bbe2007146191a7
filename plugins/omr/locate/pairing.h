/* The ways in which a patch on the page could be a part of a layout. */
#ifndef OMR_LOCATE_PAIRING_H
#define OMR_LOCATE_PAIRING_H

#include "layout/layout.h"
#include "locate/survey.h"

/* A layout's boxes as patches, so that the two can be compared cell by cell. */
struct plan {
    const struct layout *layout;
    size_t box_count;
    float most_stretch;          /* of one axis against the other, that a page may show */
    struct point *centres;       /* per box */
    const struct block **blocks; /* per box */
    struct patches patches;
    int **cells; /* per patch, row after row: the number of the box there, or -1 */
};

struct plan plan_of(const struct layout *layout, bool may_be_tilted, struct arena *arena);

/* The same for a layout that lasts as long as the process. It is made once. */
struct plan plan_of_built_in(const struct layout *layout, bool may_be_tilted);

struct pairing {
    const struct patch *patch; /* the page's */
    size_t target;             /* which of the plan's patches it lies on */
    int turns;                 /* clockwise quarter turns that stand it upright */
    int column;                /* where its first cell then lies in the target */
    int row;
    float scale; /* pixels per unit of the layout */
    bool snug;   /* it ends just where the target does */
};

struct pairings {
    struct pairing *items;
    size_t count;
};

/* `down`, unless it is zero, is the direction from the sheet's top to its bottom. */
struct pairings pairings_find(const struct survey *survey, const struct patch *patch,
                              const struct plan *plan, struct point down, struct arena *arena);

/* The number of the box that a member would be, or -1. */
int pairing_box(const struct pairing *pairing, const struct plan *plan,
                const struct member *member);

#endif
