/*
 * The geometry of a photo: a pinhole camera over a page that doesn't lie quite flat. Lengths are in
 * millimetres. Places in the frame are in its widths, from its top left; it lies on its long side.
 */
#ifndef SIMULATOR_POSE_H
#define SIMULATOR_POSE_H

#include "base/geometry.h"
#include "simulator/dice.h"

#define POSE_FRAME_HEIGHT 0.75F

/* How far the paper rises from the desk. */
struct curl {
    struct point bow; /* at its sides, and at its head and foot */
    float fold;       /* at a crease across its middle */
    int corner;       /* clockwise from the top left */
    float lift;       /* at that corner */
    float dog_ear;    /* how much of each side is folded over there */
};

struct pose {
    struct point paper; /* its size */
    struct curl curl;
    float lens;       /* its focal length, as on 35 mm film */
    float barrel;     /* the share by which the frame's corners are drawn in */
    float tilt;       /* degrees */
    float axis;       /* of the tilt, in degrees */
    float rotation;   /* degrees clockwise */
    float fill;       /* the paper's shorter side as a share of the frame's, were it not tilted */
    struct point aim; /* from the frame's middle to the paper's */
};

/* One with all four corners in view. */
struct pose pose_random(struct point paper, struct dice *dice);

float pose_height(const struct pose *pose, struct point on_paper);

/* Of the paper, clockwise from the top left. */
struct point pose_corner(const struct pose *pose, int corner);

/* Where the frame shows a place on the paper, or on the desk beyond it. */
struct point pose_place(const struct pose *pose, struct point on_paper);

/* The inverse of pose_place. */
struct point pose_trace(const struct pose *pose, struct point in_frame);

#endif
