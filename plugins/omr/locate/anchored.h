/* Places a layout that is measured from the page's edges or markers, and only roughly. */
#ifndef OMR_LOCATE_ANCHORED_H
#define OMR_LOCATE_ANCHORED_H

#include "base/perspective.h"
#include "locate/fit.h"

struct anchored {
    struct fit fit;
    float merit; /* near 1 if every box was found */
    bool has_anchors;
};

/* `paper` is where the sheet's edges were seen; or it has no area. */
struct anchored anchored_fit(const struct survey *survey, const struct layout *layout,
                             const struct quad *paper, struct arena *arena);

#endif
