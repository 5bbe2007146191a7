/* A box as it was scanned, resampled to one size so that any two can be compared. */
#ifndef OMR_MARKS_LOOK_H
#define OMR_MARKS_LOOK_H

#include "base/image.h"
#include "layout/layout.h"

enum {
    LOOK_SIDE = 16, /* samples: about one a pixel for a small box at 100 dpi */
    LOOK_SAMPLES = LOOK_SIDE * LOOK_SIDE
};

/* The box and a margin around it, row after row. 255 is the paper there. */
struct look {
    uint8_t grey[LOOK_SAMPLES];
};

/* Which samples lie where. Each is 1 or 0. */
struct zones {
    uint8_t inside[LOOK_SAMPLES]; /* clear of the outline */
    uint8_t outline[LOOK_SAMPLES];
    uint8_t outside[LOOK_SAMPLES];
    uint8_t corners[LOOK_SAMPLES]; /* where the arms of a cross would come out */
};

void zones_of(enum box_shape shape, struct zones *zones);

/* Takes the looks of one group's boxes, and brightens them alike if they lie on shading. */
void looks_take(const struct image *image, const struct frame *boxes, size_t count,
                struct look *looks);

/* The mean grey of a zone. */
float look_mean(const struct look *look, const uint8_t zone[LOOK_SAMPLES]);

#endif
