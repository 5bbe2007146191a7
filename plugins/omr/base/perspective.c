#include "base/perspective.h"

static const float SHARPEST_CORNER = 0.8F; /* a sine: 53 degrees */

struct quad quad_of_size(struct point size)
{
    return (struct quad){{{0, 0}, {size.x, 0}, size, {0, size.y}}};
}

struct quad quad_turned(const struct quad *quad, int turns)
{
    struct quad turned;
    for (int i = 0; i < 4; i++) {
        turned.corners[i] = quad->corners[(i + turns) % 4];
    }
    return turned;
}

float quad_area(const struct quad *quad)
{
    const struct point *at = quad->corners;
    return point_cross(point_subtract(at[2], at[0]), point_subtract(at[3], at[1])) / 2;
}

bool quad_is_squarish(const struct quad *quad)
{
    for (int i = 0; i < 4; i++) {
        struct quad from = quad_turned(quad, i);
        struct point one = point_subtract(from.corners[1], from.corners[0]);
        struct point other = point_subtract(from.corners[3], from.corners[0]);
        if (!(point_cross(one, other) >
              SHARPEST_CORNER * point_length(one) * point_length(other))) {
            return false;
        }
    }
    return true;
}

struct point quad_size(const struct quad *quad)
{
    const struct point *at = quad->corners;
    return (struct point){(point_distance(at[0], at[1]) + point_distance(at[3], at[2])) / 2,
                          (point_distance(at[0], at[3]) + point_distance(at[1], at[2])) / 2};
}

struct perspective perspective_onto(const struct quad *quad, struct point size)
{
    /* How far the quad is from a parallelogram says how its depth changes along each side. */
    const struct point *at = quad->corners;
    struct point skew = point_subtract(point_add(at[0], at[2]), point_add(at[1], at[3]));
    struct point right_side = point_subtract(at[1], at[2]);
    struct point low_side = point_subtract(at[3], at[2]);
    float span = point_cross(right_side, low_side);
    float by_x = point_cross(skew, low_side) / span;
    float by_y = point_cross(right_side, skew) / span;
    struct point across = point_step(point_subtract(at[1], at[0]), at[1], by_x);
    struct point down = point_step(point_subtract(at[3], at[0]), at[3], by_y);
    return (struct perspective){{across.x / size.x, down.x / size.y, at[0].x},
                                {across.y / size.x, down.y / size.y, at[0].y},
                                {by_x / size.x, by_y / size.y, 1}};
}

struct point perspective_undo(const struct perspective *view, struct point at)
{
    struct point columns[3];
    for (int i = 0; i < 3; i++) {
        columns[i] =
            (struct point){view->x[i] - at.x * view->depth[i], view->y[i] - at.y * view->depth[i]};
    }
    float span = point_cross(columns[0], columns[1]);
    return (struct point){point_cross(columns[1], columns[2]) / span,
                          point_cross(columns[2], columns[0]) / span};
}
