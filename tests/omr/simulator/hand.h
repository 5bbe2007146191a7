/* One student's way of marking a sheet. */
#ifndef SIMULATOR_HAND_H
#define SIMULATOR_HAND_H

#include "simulator/ink.h"
#include "simulator/response.h"

enum implement {
    IMPLEMENT_PENCIL,
    IMPLEMENT_PEN,
    IMPLEMENT_FELT
};

enum scribble {
    SCRIBBLE_SOLID,
    SCRIBBLE_SPIRAL,
    SCRIBBLE_ZIGZAG
};

/* How it marks the box that is meant. */
enum sign {
    SIGN_FILL,
    SIGN_CROSS, /* FLAW_CROSSED_OUT is then its cancellation */
    SIGN_TICK,
    SIGN_RING,
    SIGN_COUNT
};

struct hand {
    enum sign sign;
    enum implement implement;
    struct nib nib;
    enum scribble scribble;
    float spacing;    /* between a scribble's strokes, in nib widths */
    float slant;      /* of a zigzag, in radians */
    float reach;      /* a mark's size as a share of its box's */
    float aim;        /* how far off centre a mark can be, as a share of its box's size */
    float unevenness; /* how much the pressure differs between marks, from 0 to 1 */
    uint64_t seed;
};

struct hand hand_random(struct dice *dice);

/* Marks the paper, which has `zoom` pixels to the layout's millimetre, and signs it if it can. */
void hand_fill(const struct hand *hand, const struct response *response, struct area name_area,
               struct image paper, float zoom, struct arena *arena);

#endif
