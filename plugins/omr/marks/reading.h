/* What one sheet says. It lives in the page's arena. */
#ifndef OMR_MARKS_READING_H
#define OMR_MARKS_READING_H

#include "locate/placement.h"
#include "print/folio.h"

enum {
    GREY_LIGHTEST_FILLED = 127
};

struct mark {
    uint8_t grey; /* near 255 for an empty box, and near 0 for this student's usual mark */
    bool doubt;
    bool is_cancelled; /* it is blacked out beside a cross, and doubted for that alone */
};

static inline bool mark_is_filled(struct mark mark)
{
    return mark.grey <= GREY_LIGHTEST_FILLED;
}

/* A question or a field. */
struct answer {
    const char *name;
    const char *value; /* the labels of the filled boxes */
    bool doubt;
    size_t group_count; /* 0 for a field that comes from the sheet's code */
    size_t box_count;
    size_t *boxes;       /* the numbers of its boxes */
    const char **labels; /* per box */
};

struct reading {
    struct placement placement;
    struct mark *marks; /* per box of the layout */
    struct answer *questions;
    size_t question_count;
    struct answer *fields;
    size_t field_count;
    bool is_all_in_doubt;
    bool is_unproven;              /* as its location is */
    const struct layout *proposal; /* for other sheets; or NULL */

    /* Of a page of one of our papers; or NULL. */
    const struct folio *folio;
    const struct area *areas;  /* per question of that */
    const struct image *sharp; /* for its written answers */
    struct warp sharp_warp;
};

#endif
