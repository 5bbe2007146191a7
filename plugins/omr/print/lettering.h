/* The sheet's text, in the canvas's current colour. Sizes are those of the font, in its units. */
#ifndef OMR_PRINT_LETTERING_H
#define OMR_PRINT_LETTERING_H

#include "base/geometry.h"
#include "lib/error.h"

#include <graderd/plugin.h>

#include <cairo.h>
#include <stdbool.h>

enum alignment {
    ALIGN_LEFT,
    ALIGN_CENTRE,
    ALIGN_RIGHT
};

struct typeface {
    float size;
    bool bold;
};

/* Draws a letter or a number, with the middle of its capitals at `at`. Returns its width. */
float lettering_label(cairo_t *canvas, struct typeface face, struct point at,
                      enum alignment alignment, const char *text);

/* Loads Pango. Those below do so too, but if they can't, draw nothing and find no fault. */
bool lettering_load(struct error *error);

/* Draws a line in any script likewise, shrunk to `room`. If that is negative, it ends at `at`. */
float lettering_line(cairo_t *canvas, struct typeface face, struct point at, float room,
                     const char *text);

/* Draws a person's UTF-8, in any script, at the foot of `area`. It is shrunk and wrapped to fit. */
void lettering_fit(cairo_t *canvas, struct typeface face, struct area area, const char *text);

/* Whether lettering_fit has a font for each character. Any other is drawn as a small box. */
bool lettering_has_glyphs(const char *text);

#endif
