/* How a flat rectangle appears to a camera. */
#ifndef OMR_BASE_PERSPECTIVE_H
#define OMR_BASE_PERSPECTIVE_H

#include "base/geometry.h"

#include <stdbool.h>

/* Its corners, clockwise from the top left. */
struct quad {
    struct point corners[4];
};

struct perspective {
    float x[3]; /* each is the factors of x, y and 1 */
    float y[3];
    float depth[3];
};

struct quad quad_of_size(struct point size);

/* The same corners, starting `turns` further on. */
struct quad quad_turned(const struct quad *quad, int turns);

/* Negative if the corners run anticlockwise. */
float quad_area(const struct quad *quad);

/* Whether it runs clockwise, with corners from 53 to 127 degrees, as a camera could give. */
bool quad_is_squarish(const struct quad *quad);

/* The mean lengths of its sides across and down. */
struct point quad_size(const struct quad *quad);

/* Maps a rectangle of `size`, with a corner at the origin, onto a convex quad. */
struct perspective perspective_onto(const struct quad *quad, struct point size);

static inline struct point perspective_apply(const struct perspective *view, struct point at)
{
    float nearness = 1 / (view->depth[0] * at.x + view->depth[1] * at.y + view->depth[2]);
    return (struct point){(view->x[0] * at.x + view->x[1] * at.y + view->x[2]) * nearness,
                          (view->y[0] * at.x + view->y[1] * at.y + view->y[2]) * nearness};
}

/* The place that is mapped to `at`. */
struct point perspective_undo(const struct perspective *view, struct point at);

/* What becomes of a small frame. */
static inline struct frame perspective_frame(const struct perspective *view,
                                             const struct frame *frame)
{
    struct point centre = perspective_apply(view, frame->centre);
    return (struct frame){centre,
                          point_subtract(perspective_apply(view, frame_at(frame, 1, 0)), centre),
                          point_subtract(perspective_apply(view, frame_at(frame, 0, 1)), centre)};
}

#endif
