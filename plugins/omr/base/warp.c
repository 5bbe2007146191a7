#include "base/warp.h"

/*
 * What each term is expected to stay within, in pixels at the page's edge. The quadratic ones allow
 * for a tilted camera, and the cubic ones for curl. Without these bounds, a fit to one column of
 * questions would swing wildly at the next.
 */
#define FREE 1e6
#define QUADRATIC 30.0
#define CUBIC 10.0
static const double TERM_SPREAD[WARP_TERMS] = {FREE,      FREE,  FREE,  QUADRATIC, QUADRATIC,
                                               QUADRATIC, CUBIC, CUBIC, CUBIC,     CUBIC};

/* A pivot below this means that no pair says anything about a free term. */
static const double LEAST_PIVOT = 1e-7;

/* Of the page's reach, at its edge. With more, a part of any form can be made to fit another. */
static const float MOST_BEND = 0.05F;

static void powers_of(struct point from, struct point centre, float inverse_reach,
                      float powers[WARP_TERMS])
{
    float x = (from.x - centre.x) * inverse_reach;
    float y = (from.y - centre.y) * inverse_reach;
    powers[0] = 1;
    powers[1] = x;
    powers[2] = y;
    powers[3] = x * x;
    powers[4] = x * y;
    powers[5] = y * y;
    powers[6] = x * x * x;
    powers[7] = x * x * y;
    powers[8] = x * y * y;
    powers[9] = y * y * y;
}

void warp_fit_start(struct warp_fit *fit, struct point centre, float reach)
{
    *fit = (struct warp_fit){.centre = centre, .inverse_reach = 1 / reach};
    for (int i = 0; i < WARP_TERMS; i++) {
        fit->normal[i][i] = 1 / (TERM_SPREAD[i] * TERM_SPREAD[i]);
    }
}

void warp_fit_start_page(struct warp_fit *fit, struct point page)
{
    warp_fit_start(fit, point_scale(page, 0.5F), greater(page.x, page.y) / 2);
}

void warp_fit_add(struct warp_fit *fit, struct point from, struct point to)
{
    float powers[WARP_TERMS];
    powers_of(from, fit->centre, fit->inverse_reach, powers);
#pragma GCC unroll 10
    for (int i = 0; i < WARP_TERMS; i++) {
        double power = powers[i];
#pragma GCC unroll 10
        for (int j = 0; j <= i; j++) {
            fit->normal[i][j] += power * powers[j];
        }
        fit->x[i] += power * to.x;
        fit->y[i] += power * to.y;
    }
}

/* Cholesky's method: `root` times its own transpose gives the normal matrix. */
static bool take_root(const struct warp_fit *fit, double root[WARP_TERMS][WARP_TERMS])
{
    for (int i = 0; i < WARP_TERMS; i++) {
        for (int j = 0; j <= i; j++) {
            double rest = fit->normal[i][j];
            for (int k = 0; k < j; k++) {
                rest -= root[i][k] * root[j][k];
            }
            if (i == j && !(rest > LEAST_PIVOT)) {
                return false;
            }
            root[i][j] = i == j ? sqrt(rest) : rest / root[j][j];
        }
    }
    return true;
}

static void substitute(double root[WARP_TERMS][WARP_TERMS], const double sums[WARP_TERMS],
                       double terms[WARP_TERMS])
{
    for (int i = 0; i < WARP_TERMS; i++) {
        terms[i] = sums[i];
        for (int k = 0; k < i; k++) {
            terms[i] -= root[i][k] * terms[k];
        }
        terms[i] /= root[i][i];
    }
    for (int i = WARP_TERMS - 1; i >= 0; i--) {
        for (int k = i + 1; k < WARP_TERMS; k++) {
            terms[i] -= root[k][i] * terms[k];
        }
        terms[i] /= root[i][i];
    }
}

bool warp_fit_solve(const struct warp_fit *fit, struct warp *warp)
{
    double root[WARP_TERMS][WARP_TERMS];
    if (!take_root(fit, root)) {
        return false;
    }
    double x[WARP_TERMS];
    double y[WARP_TERMS];
    substitute(root, fit->x, x);
    substitute(root, fit->y, y);
    warp->centre = fit->centre;
    warp->inverse_reach = fit->inverse_reach;
    for (int i = 0; i < WARP_TERMS; i++) {
        warp->terms[i] = (struct point){(float)x[i], (float)y[i]};
    }
    return true;
}

struct point warp_apply(const struct warp *warp, struct point from)
{
    float powers[WARP_TERMS];
    powers_of(from, warp->centre, warp->inverse_reach, powers);
    struct point to = {0, 0};
#pragma GCC unroll 10
    for (int i = 0; i < WARP_TERMS; i++) {
        to = point_step(to, warp->terms[i], powers[i]);
    }
    return to;
}

struct point warp_step(const struct warp *warp, struct point from, struct point step)
{
    return point_subtract(warp_apply(warp, point_add(from, step)), warp_apply(warp, from));
}

bool warp_is_flat(const struct warp *warp)
{
    float bend = 0;
    for (int i = 3; i < WARP_TERMS; i++) {
        bend += point_length(warp->terms[i]);
    }
    return bend / point_length(warp->terms[1]) < MOST_BEND;
}

struct frame warp_frame(const struct warp *warp, struct point centre, struct point size)
{
    struct point middle = warp_apply(warp, centre);
    struct point right = warp_apply(warp, (struct point){centre.x + size.x / 2, centre.y});
    struct point down = warp_apply(warp, (struct point){centre.x, centre.y + size.y / 2});
    return (struct frame){middle, point_subtract(right, middle), point_subtract(down, middle)};
}
