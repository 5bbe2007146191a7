/*
 * A smooth map from one plane to another, fitted to pairs of points. It is a cubic in each
 * direction, which follows skew, perspective, a feeder's stretch and mild curl alike.
 */
#ifndef OMR_BASE_WARP_H
#define OMR_BASE_WARP_H

#include "base/geometry.h"

#include <stdbool.h>

enum {
    WARP_TERMS = 10
};

struct warp {
    struct point centre;
    float inverse_reach;
    struct point terms[WARP_TERMS];
};

/* The sums of a least-squares fit. */
struct warp_fit {
    struct point centre;
    float inverse_reach;
    double normal[WARP_TERMS][WARP_TERMS];
    double x[WARP_TERMS];
    double y[WARP_TERMS];
};

/* Starts a fit for a page that extends about `reach` each way from `centre`. */
void warp_fit_start(struct warp_fit *fit, struct point centre, float reach);

/* The same for a page of this size, with a corner at the origin. */
void warp_fit_start_page(struct warp_fit *fit, struct point page);

/* `to` is in pixels, and right to within about one. */
void warp_fit_add(struct warp_fit *fit, struct point from, struct point to);

/* Bends the map only as far as the pairs demand. Fails if they all lie on one line. */
bool warp_fit_solve(const struct warp_fit *fit, struct warp *warp);

struct point warp_apply(const struct warp *warp, struct point from);

/* What becomes of a step that is taken at `from`. */
struct point warp_step(const struct warp *warp, struct point from, struct point step);

/* Whether it only moves, turns and stretches the page, or very nearly, as a scanner does. */
bool warp_is_flat(const struct warp *warp);

/* What becomes of a small upright rectangle. */
struct frame warp_frame(const struct warp *warp, struct point centre, struct point size);

#endif
