/* Works out a layout from the page alone. */
#ifndef OMR_LOCATE_GUESS_H
#define OMR_LOCATE_GUESS_H

#include "locate/fit.h"

#define GUESSED_LAYOUT "guessed"

/* How a page is to be read, as far as its other views have shown. Start with `{0}`. */
struct bearing {
    int way;
    bool is_known;
};

struct guess {
    struct fit fit;
    size_t boxes_seen;     /* in questions */
    size_t boxes_unseen;   /* that their grids imply */
    size_t suspected;      /* as in struct numbered */
    size_t question_count; /* if it is numbered */
    int turns;
    bool is_numbered;  /* by its print, and not by the places of its grids */
    bool is_borne_out; /* that print accounts for every question */
    bool has_repeats;  /* of printed numbers */
    bool is_at_edge;   /* of the image, so it may go on beyond that */
    bool is_mirrored;
    bool is_warped;       /* as by perspective */
    bool is_regular;      /* its questions are all alike, with no stray boxes among them */
    bool is_plain_to_see; /* no other view of the ink would do better */
};

/*
 * Its verdict is VERDICT_OTHER_FORM if there are no questions. `down`, unless it is zero, is the
 * direction from the sheet's top to its bottom.
 */
struct guess guess_layout(const struct survey *survey, struct point down, struct bearing *bearing,
                          struct arena *arena);

#endif
