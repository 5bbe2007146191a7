/* Checks a placement against the whole page: all that should be there, and nothing more. */
#ifndef OMR_LOCATE_VERIFY_H
#define OMR_LOCATE_VERIFY_H

#include "locate/placement.h"
#include "locate/survey.h"

/* From worst to best, by how much each tells about the page. */
enum verdict {
    VERDICT_OTHER_FORM,
    VERDICT_MORE_BOXES,
    VERDICT_QUESTIONS_MISSING,
    VERDICT_CUT_OFF,
    VERDICT_AMBIGUOUS,
    VERDICT_FITS
};

struct evidence {
    enum verdict verdict;
    size_t field_boxes;    /* how many were seen */
    float share_whole;     /* seen, of the layout's boxes in the part of it that is on the page */
    const bool *is_unsure; /* per box: it is in a field that hardly shows */
    float share_explained; /* of the page's boxes */
};

/* `seen` has, for each of the layout's boxes, its blob or NULL. */
struct evidence verify_placement(const struct survey *survey, const struct placement *placement,
                                 const struct blob *const *seen, struct arena *arena);

/* Whether so much of a box is in the image that a mark in it would show. */
bool verify_is_in_view(const struct image *image, const struct frame *box);

#endif
