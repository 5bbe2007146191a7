/* Looks for a box's outline at a given place. It shows through a mark, or is covered by it. */
#ifndef OMR_LOCATE_OUTLINE_H
#define OMR_LOCATE_OUTLINE_H

#include "base/image.h"
#include "layout/layout.h"

#include <stdbool.h>

/* Of the 16 directions that are looked in. */
enum {
    OUTLINE_RAYS = 16,
    OUTLINE_WHOLE = 14, /* more than a question's number shows */
    OUTLINE_TRACE = 9   /* what a worn outline still shows */
};

/* How dark the outline usually is, from 0 to 255. */
float outline_darkness(const struct image *image, const struct frame *box, enum box_shape shape);

/* In how many directions there is an outline, where `darkness` is usual for the page. */
int outline_rays(const struct image *image, const struct frame *box, enum box_shape shape,
                 float darkness);

/* Whether that is at least `rays`. It stops as soon as it knows. */
bool outline_shows(const struct image *image, const struct frame *box, enum box_shape shape,
                   float darkness, int rays);

/* The shape whose outline runs through more ink: positive for a rectangle. */
float outline_squareness(const struct image *image, const struct frame *box);

#endif
