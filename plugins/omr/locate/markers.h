/* Finds the four markers that a template's page lies between. */
#ifndef OMR_LOCATE_MARKERS_H
#define OMR_LOCATE_MARKERS_H

#include "base/perspective.h"
#include "locate/survey.h"

enum {
    MARKERS_GUESS_LIMIT = 4
};

/* Fills `quads` with the likeliest sets of their centres, and returns how many there are. */
size_t markers_find(const struct survey *survey, const struct image *marker,
                    struct quad quads[MARKERS_GUESS_LIMIT], struct arena *arena);

#endif
