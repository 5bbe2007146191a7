/* A phone's sensor and its JPEG. The view is enlarged as it is encoded. */
#ifndef SIMULATOR_SENSOR_H
#define SIMULATOR_SENSOR_H

#include "base/image.h"
#include "simulator/dice.h"

#include <graderd/plugin.h>

/* A colour picture as JPEG has it. The parts may differ in size. */
struct view {
    struct image grey;
    struct image blueness;
    struct image redness;
};

struct sensor {
    int width;         /* in pixels, which are a multiple of 16; its height is three quarters */
    int quarter_turns; /* clockwise, that its EXIF tag asks a viewer for */
    float noise;       /* grey levels, at most */
    int quality;
    uint64_t seed;
};

/* Most have 12 megapixels, and a few have up to 50. */
struct sensor sensor_random(struct dice *dice);

/* The pixel at which a viewer shows a place in the frame, which is in the frame's widths. */
struct point sensor_place(const struct sensor *sensor, struct point in_frame);

/* The bytes live in the arena. Without memory it aborts. */
struct graderd_bytes sensor_encode(const struct sensor *sensor, const struct view *view,
                                   struct arena *arena);

#endif
