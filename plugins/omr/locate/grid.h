/* A whole rectangle of boxes, grown a line at a time from a few that are known. */
#ifndef OMR_LOCATE_GRID_H
#define OMR_LOCATE_GRID_H

#include "locate/specimen.h"

/* Its rows and columns are those of its specimen's patch. */
struct grid {
    struct specimen specimen;
    int columns;
    int rows;
    struct sighting *cells; /* row after row */
    struct area area;       /* that its centres span */
};

struct grids {
    struct grid *items;
    size_t count;
};

static inline const struct sighting *grid_cell(const struct grid *grid, int column, int row)
{
    return &grid->cells[row * grid->columns + column];
}

/* Whether a box at `place` would be one of a grid's. */
bool grids_hold(const struct grids *grids, struct point place);

/*
 * Grows the grid that has a box at `place`, up to those in `others`. If that box is `member` of the
 * specimen's patch, the other members guide it. Otherwise `member` is NULL.
 */
struct grid grid_grow(const struct specimen *specimen, struct point place,
                      const struct member *member, const struct grids *others, struct arena *arena);

#endif
