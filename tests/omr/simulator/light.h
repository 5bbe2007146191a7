/* How a room lights a photo. Places and lengths are in the frame's widths, as in pose.h. */
#ifndef SIMULATOR_LIGHT_H
#define SIMULATOR_LIGHT_H

#include "base/image.h"
#include "simulator/pose.h"

/* A bar with round ends that comes in from beyond the frame, as an arm or a phone does. */
struct shadow {
    float depth; /* the share of light that it takes; 0 for no shadow */
    struct point tip;
    struct point toward; /* its other end; of length 1 */
    float radius;
    float softness; /* the width of its edge */
};

struct light {
    float level;           /* the grey of white paper in the best light; above 1 it is burnt out */
    float vignetting;      /* the share that is lost in the corners */
    struct point gradient; /* the share that is lost over the frame's width */
    struct shadow soft;
    struct shadow sharp;
};

struct light light_random(struct dice *dice);

/* Sets each pixel of `map`, which covers the frame, to the grey of white paper there. */
void light_draw(const struct light *light, const struct pose *pose, struct image *map);

#endif
