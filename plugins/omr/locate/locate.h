/* Finds out which form a page shows, and where each of its boxes is. */
#ifndef OMR_LOCATE_LOCATE_H
#define OMR_LOCATE_LOCATE_H

#include "base/image.h"
#include "base/perspective.h"
#include "lib/error.h"
#include "locate/placement.h"
#include "print/folio.h"

#include <graderd/plugin.h>

/* What is known before the page is looked at. `{0}` is nothing. */
struct expectation {
    const struct layout *layout; /* the page must show this; or NULL */
    struct point down;           /* from the sheet's top to its bottom; or zero */
    struct quad paper;           /* where the sheet's edges were seen; or zero */
    bool may_be_tilted;
    bool is_blank;     /* so a page of type may be a form */
    size_t *suspected; /* the most questions that any look at this page has had signs of; or NULL */
};

struct location {
    struct placement placement;
    bool is_cut_off; /* which is why it wasn't located */
    bool is_crowded; /* it has boxes enough for several sheets */
    bool is_guessed;
    bool is_mirrored;
    bool is_warped;       /* so that a flattened picture would give a better guess */
    bool is_unproven;     /* the print doesn't bear its numbering out */
    bool is_irregular;    /* the guess has odd blocks, so its numbering may be wrong */
    bool has_unread_code; /* which might have saved the guess */
    bool either_way_up;   /* nothing tells, so the page was taken as it lies */
    const char *student;  /* from the code on one of our own sheets; or NULL */
    const char *title;    /* likewise */
    const struct folio
        *folio; /* these two are set on a page of one of our papers, even if it fails */
    const struct folio_plan *plan;
};

/*
 * `image` is whitened, and `contrast` is from paper_deepen. With no layout expected, it tries our
 * own sheets, then the built-in forms, and then guesses. Fails with GRADERD_BAD_INPUT.
 */
bool locate_sheet(const struct image *image, int contrast, const struct expectation *expected,
                  struct arena *arena, struct location *location, struct error *error);

#endif
