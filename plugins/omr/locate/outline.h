/* Looks for a box's outline at a given place. It shows through a mark, or is covered by it. */
#ifndef OMR_LOCATE_OUTLINE_H
#define OMR_LOCATE_OUTLINE_H

#include "base/image.h"
#include "layout/layout.h"

#include <stdbool.h>

enum {
    OUTLINE_SAMPLES = 24 /* boxes that stand for a page's */
};

/* Of the 16 directions that are looked in. */
enum {
    OUTLINE_RAYS = 16,
    OUTLINE_WHOLE = 14, /* more than a question's number shows */
    OUTLINE_TRACE = 9   /* what a worn outline still shows */
};

/* How the outlines of a page look. Darkness is in grey levels below white. */
struct outline {
    enum box_shape shape;
    float darkness;
    float shading; /* the darkest that a box may lie on; any more is taken for a mark */
};

/* From up to OUTLINE_SAMPLES boxes, of which some may be marked. */
struct outline outline_of(const struct image *image, const struct frame *boxes, size_t count,
                          enum box_shape shape);

/* In how many directions a box shows its outline. It stops counting if it can't reach `needed`. */
int outline_rays(const struct image *image, const struct frame *box, const struct outline *outline,
                 int needed);

static inline bool outline_shows(const struct image *image, const struct frame *box,
                                 const struct outline *outline, int rays)
{
    return outline_rays(image, box, outline, rays) >= rays;
}

/* The shape whose outline runs through more ink: positive for a rectangle. */
float outline_squareness(const struct image *image, const struct frame *box);

#endif
