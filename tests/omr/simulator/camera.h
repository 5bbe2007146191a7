/* A phone's photo of a page on a desk. Make one at random, change any member, and take it. */
#ifndef SIMULATOR_CAMERA_H
#define SIMULATOR_CAMERA_H

#include "simulator/desk.h"
#include "simulator/light.h"
#include "simulator/sensor.h"

#include <graderd/plugin.h>

struct camera {
    struct pose pose;
    struct desk desk;
    struct light light;
    struct colour paper;
    /* Standard deviations, in thousandths of the frame's width. */
    float defocus;
    struct point shake;
    float sharpening; /* from 0 to 1 */
    struct sensor sensor;
};

/* Why a photo is too poor to read. */
enum blunder {
    BLUNDER_CUT_OFF, /* a corner, and the questions near it */
    BLUNDER_BLURRED,
    BLUNDER_TOO_FAR
};

/* A photo that should be readable. `paper` is its size in millimetres. */
struct camera camera_random(struct point paper, struct dice *dice);

void camera_spoil(struct camera *camera, enum blunder blunder);

/* The pixels to the millimetre that the paper needs, and that are worth drawing. */
float camera_zoom(const struct camera *camera);

/* The pixel at which a viewer, which heeds the EXIF tag, shows a place on the paper. */
struct point camera_place(const struct camera *camera, struct point on_paper);

/* A JPEG in the arena. `paper` has `zoom` pixels to the millimetre. */
struct graderd_bytes camera_shoot(const struct camera *camera, const struct image *paper,
                                  float zoom, struct arena *arena);

#endif
