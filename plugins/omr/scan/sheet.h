/* Takes one page of a document from its pixels to the places of its boxes. */
#ifndef OMR_SCAN_SHEET_H
#define OMR_SCAN_SHEET_H

#include "decode/document.h"
#include "locate/locate.h"

enum sheet_outcome {
    SHEET_FOUND,
    SHEET_EMPTY,    /* the back of a sheet */
    SHEET_REJECTED, /* this page can't be read, but others may be */
    SHEET_FAILED    /* the file is at fault */
};

struct sheet {
    struct page page;        /* whitened, and flattened if it is a photo */
    struct perspective view; /* from that image to the one that was decoded */
    float decoded_side;      /* the shorter one of that, in pixels */
    bool lacks_greys;
    bool is_back; /* with the front showing through, which makes it an empty page */
    struct location location;
    const struct layout *proposal; /* its own guess, for other sheets; or NULL */
};

#define WHOLE_PAGE ((struct area){{0, 0}, {1, 1}})

/*
 * Looks in `part` of a page, in shares of its sides. Sets `sheet` if it is found, and `error` if it
 * is rejected or fails. `arena` must be empty.
 */
enum sheet_outcome sheet_find(struct document *document, size_t index, struct area part,
                              const struct expectation *expected, struct arena *arena,
                              struct sheet *sheet, struct error *error);

#endif
