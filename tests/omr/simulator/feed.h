/* The geometry of a scan: where the paper lies in the picture. Lengths are in millimetres. */
#ifndef SIMULATOR_FEED_H
#define SIMULATOR_FEED_H

#include "base/image.h"
#include "simulator/dice.h"

struct feed {
    float dpi;
    struct point paper; /* its size */
    struct point glass; /* the size of what is scanned, before it is turned */
    int quarter_turns;  /* clockwise, from 0 to 3 */
    float skew;         /* degrees clockwise */
    struct point shift;
    float scale;
    float stretch;  /* how far the foot of the page drifts as the feeder slips */
    float wobble;   /* how far the rollers' uneven speed moves a row */
    float cut_off;  /* the share of the glass, at its foot, that is left out of the picture */
    uint8_t beyond; /* the grey of what isn't paper */
};

/* A perfect scan. */
struct feed feed_straight(struct point paper, float dpi);

/* A scan that shows all of `kept`, which is an area of the paper. */
struct feed feed_random(struct point paper, struct area kept, struct dice *dice);

/* The pixel at which a place on the paper ends up. */
struct point feed_place(const struct feed *feed, struct point on_paper);

/* `paper` has `zoom` pixels to the millimetre. */
struct image feed_scan(const struct feed *feed, const struct image *paper, float zoom,
                       struct arena *arena);

static inline float feed_zoom(const struct feed *feed)
{
    return feed->dpi / 25.4F;
}

#endif
