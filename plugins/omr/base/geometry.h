/* Points and shapes in a plane, with x to the right and y down. */
#ifndef OMR_BASE_GEOMETRY_H
#define OMR_BASE_GEOMETRY_H

#include <math.h>

/* A place, a step or a size. */
struct point {
    float x;
    float y;
};

/* An upright rectangle. It is empty unless `high` is beyond `low` both ways. */
struct area {
    struct point low;
    struct point high;
};

/* A rectangle as a picture shows it: turned, and perhaps sheared. */
struct frame {
    struct point centre;
    struct point right; /* from the centre to the middle of the right side */
    struct point down;  /* from the centre to the middle of the lower side */
};

/* Unlike fminf and fmaxf, these compile to one instruction. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float clamp(float value, float low, float high)
{
    return lesser(greater(value, low), high);
}

static inline struct point point_add(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_subtract(struct point a, struct point b)
{
    return (struct point){a.x - b.x, a.y - b.y};
}

static inline struct point point_scale(struct point a, float factor)
{
    return (struct point){a.x * factor, a.y * factor};
}

/* `from`, moved by `times` steps. */
static inline struct point point_step(struct point from, struct point step, float times)
{
    return point_add(from, point_scale(step, times));
}

static inline struct point point_swapped(struct point point)
{
    return (struct point){point.y, point.x};
}

static inline float point_dot(struct point a, struct point b)
{
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` is clockwise of `a`, as down is of right. */
static inline float point_cross(struct point a, struct point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float point_length(struct point a)
{
    return sqrtf(point_dot(a, a));
}

static inline float point_distance(struct point a, struct point b)
{
    return point_length(point_subtract(a, b));
}

/* The place in a frame at `x` and `y`, which are -1 and 1 at its sides. */
static inline struct point frame_at(const struct frame *frame, float x, float y)
{
    return point_step(point_step(frame->centre, frame->right, x), frame->down, y);
}

/* The `x` and `y` for which frame_at gives `place`. */
static inline struct point frame_undo(const struct frame *frame, struct point place)
{
    struct point offset = point_subtract(place, frame->centre);
    float span = point_cross(frame->right, frame->down);
    return (struct point){point_cross(offset, frame->down) / span,
                          point_cross(frame->right, offset) / span};
}

/* The area that holds nothing, to grow with area_including. */
static inline struct area area_nothing(void)
{
    return (struct area){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

static inline struct area area_including(struct area area, struct point point)
{
    return (struct area){{lesser(area.low.x, point.x), lesser(area.low.y, point.y)},
                         {greater(area.high.x, point.x), greater(area.high.y, point.y)}};
}

/* With each side moved outwards by `times` that size. */
static inline struct area area_grown(struct area area, struct point size, float times)
{
    return (struct area){point_step(area.low, size, -times), point_step(area.high, size, times)};
}

static inline struct point area_size(struct area area)
{
    return point_subtract(area.high, area.low);
}

static inline struct point area_centre(struct area area)
{
    return point_scale(point_add(area.low, area.high), 0.5F);
}

#endif
