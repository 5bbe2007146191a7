/* What lies under and around a photographed page. */
#ifndef SIMULATOR_DESK_H
#define SIMULATOR_DESK_H

#include "simulator/pose.h"

#include <cairo.h>

enum surface {
    SURFACE_DARK,
    SURFACE_GREY,
    SURFACE_WOOD,
    SURFACE_LIGHT, /* nearly as light as white paper */
    SURFACE_COUNT
};

extern const char *const SURFACE_NAMES[SURFACE_COUNT];

/* Each is from 0 to 1. */
struct colour {
    float red;
    float green;
    float blue;
};

struct desk {
    enum surface surface;
    struct colour colour;
    int papers; /* others, which may lie partly under the page */
    bool has_pen;
    bool has_clipboard;
    uint64_t seed;
};

struct desk desk_random(struct dice *dice);

/* Draws all but the page. A unit of `canvas` is the frame's width. */
void desk_draw(const struct desk *desk, const struct pose *pose, cairo_t *canvas);

/* Draws the page in one colour. */
void desk_draw_page(struct colour colour, const struct pose *pose, cairo_t *canvas);

#endif
