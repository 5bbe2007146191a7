/* What a box looks like on a page that has no layout, and whether there is one at some place. */
#ifndef OMR_LOCATE_SPECIMEN_H
#define OMR_LOCATE_SPECIMEN_H

#include "locate/likeness.h"
#include "locate/outline.h"
#include "locate/survey.h"

struct specimen {
    const struct survey *survey;
    const struct patch *patch; /* that it was taken from */
    struct outline outline;
    struct frame frame; /* its `right` lies along the patch's rows */

    int rays;     /* in how many directions its outline shows, or a mark over it does */
    bool is_open; /* it has no closed outline, so an empty one is told by its likeness */
    struct likeness likeness;
};

/* Fails if the patch's blobs have no outlines, as when they are letters. */
bool specimen_take(const struct survey *survey, const struct patch *patch,
                   struct specimen *specimen);

struct sighting {
    bool is_box;
    struct point centre;
    const struct blob *blob; /* the box, or a mark over it; or NULL */
};

struct sighting specimen_look(const struct specimen *specimen, struct point place);

/* A quick test with no leeway, for searching place by place. */
bool specimen_is_at(const struct specimen *specimen, struct point place);

#endif
