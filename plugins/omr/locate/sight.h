/* A page, with each view of its ink made when it is first needed. */
#ifndef OMR_LOCATE_SIGHT_H
#define OMR_LOCATE_SIGHT_H

#include "locate/fit.h"

struct sight {
    const struct image *image;
    int contrast;
    bool may_be_tilted;
    size_t *suspected; /* as in struct expectation */
    struct arena *arena;
    struct survey surveys[INK_VIEW_COUNT];
};

static inline const struct survey *sight_survey(struct sight *sight, enum ink_view view)
{
    if (sight->surveys[view].image == NULL) {
        sight->surveys[view] = survey_page(sight->image, sight->contrast, view, sight->arena);
    }
    return &sight->surveys[view];
}

#endif
