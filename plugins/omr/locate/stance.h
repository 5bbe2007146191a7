/* A page with no layout, stood upright in one of four ways, and its grids as they then lie. */
#ifndef OMR_LOCATE_STANCE_H
#define OMR_LOCATE_STANCE_H

#include "locate/grid.h"

/* After so many quarter turns come as many that are mirrored, in which right and down change
 * places. */
enum {
    TURNS = 4
};

struct stance {
    int turns;
    struct point right; /* a unit step on the page, as the image shows it */
    struct point down;
    struct point middle; /* of the image */
    struct point page;
};

/* Squares the page with `grid`, and then gives it so many clockwise quarter turns. */
struct stance stance_of(const struct image *image, const struct grid *grid, int turns);

/* From the image to the upright page. */
struct point stance_place(const struct stance *stance, struct point place);

/* A group is a row of the upright page. */
const struct sighting *stance_cell(const struct grid *grid, int turns, size_t group, size_t option);

/* The regular block that lies nearest to a grid's boxes, by least squares. It has no names yet. */
struct block stance_block(const struct grid *grid, const struct stance *stance);

/* How one of a block's boxes would lie at `centre` in the image. */
struct frame stance_frame(const struct stance *stance, const struct block *block,
                          struct point centre);

/* Whether a grid's columns are the page's rows. */
static inline bool stance_is_sideways(const struct stance *stance)
{
    return (stance->turns % 2 == 1) != (stance->turns >= TURNS);
}

#endif
