/* What a scanner's lamp, lens and sensor do to the greys. Nothing here moves a pixel. */
#ifndef SIMULATOR_EXPOSURE_H
#define SIMULATOR_EXPOSURE_H

#include "base/image.h"
#include "simulator/dice.h"

struct exposure {
    float blur;            /* from 0 to 1, at which a pixel is the mean of nine */
    struct point dimming;  /* the share of light lost toward the right and foot, or if < 0, away */
    int streaks;           /* lines down the picture, from dust on the glass */
    float streak_darkness; /* from 0 to 1 */
    float noise;           /* grey levels, at most */
    float gamma;           /* under 1 is pale, and over 1 is dark */
    float black;           /* the grey that black gets */
    float white;           /* the grey that paper gets; above 255, light marks are lost too */
    int threshold;         /* the lightest grey that a 1-bit scan makes black; or 0 for grey */
    uint64_t seed;
};

/* One that changes nothing. */
struct exposure exposure_perfect(void);

/* A grey one. */
struct exposure exposure_random(struct dice *dice);

void exposure_apply(const struct exposure *exposure, struct image *scan, struct arena *arena);

#endif
