/* An upright copy of part of a scanned sheet, to draw on. Its pixels live in the arena. */
#ifndef OMR_REPORT_CANVAS_H
#define OMR_REPORT_CANVAS_H

#include "base/warp.h"
#include "report/jpeg.h"

struct canvas {
    struct planes planes;
    struct point origin; /* where its top left corner is in the layout */
    float zoom;          /* pixels per unit of the layout */
};

struct colour {
    uint8_t luma;
    uint8_t blue;
    uint8_t red;
};

/*
 * Straightens `area` of the layout, which `warp` maps to `image`. The area grows evenly to a size
 * that JPEG takes. What lies beyond the image is white.
 */
struct canvas canvas_new(const struct image *image, const struct warp *warp, struct area area,
                         float zoom, struct arena *arena);

/* Makes ready for the calls below, whose areas are in the layout, and widths in pixels. */
void canvas_add_colour(struct canvas *canvas, struct arena *arena);

/* Tints an area as a highlighter would, so that what is under it still shows. */
void canvas_highlight(struct canvas *canvas, struct area area, struct colour colour);

/* Draws a line around an area. `roundness` is from 0 for square corners, to 1 for round ends. */
void canvas_ring(struct canvas *canvas, struct area area, float roundness, float width,
                 struct colour colour);

/* Writes a text's digits, ten pixels high, to the right of `place`. */
void canvas_write_digits(struct canvas *canvas, struct point place, const char *text,
                         struct colour colour);

#endif
