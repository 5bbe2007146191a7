/* Moves the blocks of a roughly measured layout onto the boxes that lie nearest to them. */
#ifndef OMR_LOCATE_SNAP_H
#define OMR_LOCATE_SNAP_H

#include "base/perspective.h"
#include "locate/placement.h"
#include "locate/survey.h"

struct snapped {
    float share;  /* of the boxes, that were found in their rows and columns */
    float purity; /* of the blobs near the boxes, that are so */
    float drift;  /* how far the blocks had to move, in steps */
    bool shows_only_marks;
    struct placement placement;
};

/* `page` is where the layout's page lies in the image. The placement has a corrected layout. */
struct snapped snap_layout(const struct survey *survey, const struct layout *layout,
                           const struct quad *page, struct arena *arena);

/* Roughly the share of the boxes that snap_layout would find, at a twentieth of the cost. */
float snap_glance(const struct survey *survey, const struct layout *layout, const struct quad *page,
                  struct arena *arena);

#endif
