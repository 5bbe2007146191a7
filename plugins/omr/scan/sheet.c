#include "scan/sheet.h"

#include "locate/paper.h"
#include "locate/vicinity.h"
#include "photo/edges.h"
#include "photo/flatten.h"
#include "photo/focus.h"

#include <string.h>

enum {
    /* Pixels across the paper: about 100 dpi, at which most forms can be read. */
    SCAN_SIDE = 800,
    FINE_SIDE = 1000,    /* half of which is still enough for large boxes */
    PHOTO_SIDE = 1000,   /* more, since its far end has less and it is resampled */
    LARGEST_SIDE = 3000, /* of the whole picture, which bounds the memory for a far page */
    FURTHEST_PAGE = 500, /* in the file's own pixels: about 60 dpi */

    /* Grey levels. What shows through from a sheet's front is fainter, and pale print is darker. */
    LEAST_CONTRAST = 48,
    LEAST_MIRRORED_CONTRAST = 120 /* thin paper lets so much through */
};

/* In pixels: in a smaller box, a stroke can't be told from the letter. */
static const float SMALLEST_BOX = 11.5F;
static const float SMALLEST_GUESSED_BOX = 10; /* and in this, a number from a box */
static const float WORTH_DECODING = 1.1F;     /* times the pixels across; less would add little */
static const float MOST_BLUR = 0.0065F;       /* of the page's width: 1.4 mm */

/* That all attempts at a page may look at, so that a hopeless one takes about two seconds. */
static const float MOST_PIXELS = 20e6F;

struct search {
    struct document *document;
    size_t index;
    const struct expectation *expected;
    struct area part;  /* of the page, in shares of its sides */
    struct page first; /* as it was decoded, which the edges refer to */
    struct edges edges;
    float *spent; /* pixels, in all attempts */
};

/* One way of looking at the page, with all that came of it. */
struct attempt {
    enum sheet_outcome outcome;
    struct sheet sheet;
    struct error error;
    struct arena arena;
};

static struct quad quad_in(const struct page *page, const struct search *search,
                           const struct quad *quad)
{
    struct point ratio = {search->first.scale.x / page->scale.x,
                          search->first.scale.y / page->scale.y};
    struct quad moved;
    for (int i = 0; i < 4; i++) {
        moved.corners[i] =
            (struct point){quad->corners[i].x * ratio.x, quad->corners[i].y * ratio.y};
    }
    return moved;
}

/* Where the search's part starts, in the pixels of a page that has been cut down to it. */
static struct point corner_of(const struct search *search, const struct page *page)
{
    struct point share = area_size(search->part);
    struct point size = image_size(&page->image);
    return (struct point){floorf(size.x / share.x * search->part.low.x),
                          floorf(size.y / share.y * search->part.low.y)};
}

static bool decode_part(const struct search *search, float side, struct arena *arena,
                        struct page *page, struct error *error)
{
    struct point share = area_size(search->part);
    side = lesser(side / sqrtf(share.x * share.y), LARGEST_SIDE);
    if (!document_decode(search->document, search->index, (int)side, arena, page, error)) {
        return false;
    }
    struct image whole = page->image;
    page->image.width = (int)ceilf((float)whole.width * share.x);
    page->image.height = (int)ceilf((float)whole.height * share.y);
    int left = (int)((float)whole.width * search->part.low.x);
    int top = (int)((float)whole.height * search->part.low.y);
    for (int y = 0; share.x * share.y < 1 && y < page->image.height; y++) {
        memmove(image_row(&page->image, y), image_row(&whole, top + y) + left,
                (size_t)page->image.width);
    }
    return true;
}

/* Decodes again only if the first decoding has too little detail. */
static bool decode(const struct search *search, const struct quad *paper, float detail,
                   struct attempt *attempt)
{
    struct point first = image_size(&search->first.image);
    float shorter = lesser(first.x, first.y);
    float side = SCAN_SIDE;
    if (paper != NULL) {
        side = shorter * PHOTO_SIDE / lesser(quad_size(paper).x, quad_size(paper).y);
    }
    side = lesser(side * detail, LARGEST_SIDE);
    attempt->sheet.page = search->first;
    return (detail >= 1 && !search->first.has_more_detail) ||
           (detail == 1 && side <= shorter * WORTH_DECODING) ||
           decode_part(search, side, &attempt->arena, &attempt->sheet.page, &attempt->error);
}

static float box_size_in(const struct location *location)
{
    if (location->placement.box_count == 0) {
        return INFINITY;
    }
    const struct frame *box = &location->placement.boxes[0];
    return 2 * sqrtf(fabsf(point_cross(box->right, box->down)));
}

/* With `paper`, flattens that. Without, reads the picture as it is, and whitens it in place. */
static struct attempt try_reading(const struct search *search, const struct quad *paper,
                                  float detail)
{
    struct attempt attempt = {.outcome = SHEET_FAILED};
    if (*search->spent > MOST_PIXELS || !decode(search, paper, detail, &attempt)) {
        return attempt;
    }
    struct sheet *sheet = &attempt.sheet;
    struct image *image = &sheet->page.image;
    struct expectation expected = *search->expected;
    struct quad whole = quad_of_size(image_size(image));
    sheet->lacks_greys = sheet->page.is_one_bit || paper_lacks_greys(image);
    sheet->decoded_side = lesser((float)image->width, (float)image->height);
    sheet->view = perspective_onto(&whole, image_size(image));
    if (paper != NULL) {
        struct quad quad = quad_in(&sheet->page, search, paper);
        *image = flatten_page(image, &quad, &sheet->view, &attempt.arena);
    } else if (search->edges.count > 0) {
        expected.paper = quad_in(&sheet->page, search, &search->edges.quads[0]);
    }
    expected.may_be_tilted = search->edges.has_surroundings;
    *search->spent += (float)image->width * (float)image->height;
    paper_whiten(image, search->edges.is_uneven, &attempt.arena);
    int contrast = paper_contrast(image);
    attempt.outcome = SHEET_EMPTY;
    if (contrast >= LEAST_CONTRAST) {
        bool found = locate_sheet(image, paper_deepen(image, contrast), &expected, &attempt.arena,
                                  &sheet->location, &attempt.error);
        attempt.outcome = found ? SHEET_FOUND : SHEET_REJECTED;
        sheet->is_back = (found ? sheet->location.is_mirrored
                                : sheet->location.folio != NULL && !sheet->location.is_cut_off) &&
                         contrast < LEAST_MIRRORED_CONTRAST;
        sheet->location.is_irregular |= found && sheet->location.is_guessed &&
                                        sheet->location.is_unproven &&
                                        box_size_in(&sheet->location) < SMALLEST_GUESSED_BOX;
    }
    return attempt;
}

/* How good a reading is, from worst to best. */
enum merit {
    MERIT_NONE,
    MERIT_UNSURE, /* every question is in doubt */
    MERIT_UNPROVEN,
    MERIT_COARSE, /* more detail might better it */
    MERIT_FULL
};

static enum merit merit_of(const struct attempt *attempt)
{
    if (attempt->outcome != SHEET_FOUND) {
        return MERIT_NONE;
    }
    const struct location *location = &attempt->sheet.location;
    if (location->is_irregular || location->either_way_up) {
        return MERIT_UNSURE;
    }
    if (location->is_unproven) {
        return MERIT_UNPROVEN;
    }
    return location->has_unread_code || location->is_warped || box_size_in(location) < SMALLEST_BOX
               ? MERIT_COARSE
               : MERIT_FULL;
}

/* A later attempt has more detail, so it wins a tie between readings. */
static void keep_better(struct attempt *best, struct attempt other)
{
    bool is_better =
        merit_of(&other) > MERIT_NONE
            ? merit_of(&other) >= merit_of(best)
            : other.outcome == SHEET_REJECTED &&
                  (best->outcome == SHEET_EMPTY ||
                   (best->outcome == SHEET_REJECTED && other.sheet.location.folio != NULL));
    arena_free(is_better ? &best->arena : &other.arena);
    *best = is_better ? other : *best;
}

/* For an attempt that gives something up, which only a sound reading is worth. */
static void keep_sound(struct attempt *best, struct attempt other)
{
    other.outcome = merit_of(&other) >= MERIT_COARSE ? other.outcome : SHEET_EMPTY;
    keep_better(best, other);
}

static struct attempt try_in_detail(const struct search *search, const struct quad *paper)
{
    struct attempt best = try_reading(search, paper, 1);
    bool has_more_detail = best.sheet.page.has_more_detail;
    struct point size = image_size(&best.sheet.page.image);
    if (best.outcome != SHEET_FAILED && best.outcome != SHEET_EMPTY &&
        merit_of(&best) < MERIT_COARSE && lesser(size.x, size.y) > FINE_SIDE) {
        /* Grain breaks up the outlines of large boxes, and shrinking smooths it away. */
        keep_sound(&best, try_reading(search, paper, 0.5F));
    }
    bool may_gain = best.outcome == SHEET_REJECTED ||
                    (best.outcome == SHEET_FOUND && merit_of(&best) < MERIT_FULL);
    if (may_gain && has_more_detail) {
        keep_better(&best, try_reading(search, paper, 2));
    }
    return best;
}

/* Whether the boxes lie as a scanner would put them: square to the picture, and in proportion. */
static bool lies_square(const struct attempt *attempt)
{
    struct point right = attempt->sheet.location.placement.boxes[0].right;
    return lesser(fabsf(right.x), fabsf(right.y)) < SCANNER_MOST_SKEW * point_length(right) &&
           warp_is_flat(&attempt->sheet.location.placement.warp);
}

/* Reads the picture as it is. If that is a photo, closes in on its boxes, and flattens those. */
static struct attempt try_without_edges(const struct search *search)
{
    struct attempt best = try_in_detail(search, NULL);
    struct location *location = &best.sheet.location;
    if (best.outcome == SHEET_FOUND && location->is_guessed && location->is_unproven &&
        search->edges.has_surroundings) {
        /* In perspective, like columns are unlike, and a guess would leave some out. */
        location->is_irregular |=
            !lies_square(&best) ||
            (search->edges.count > 0 &&
             flatten_is_needed(&search->first.image, &search->edges.quads[0]));
    }
    /* A closer look would make up what lies beyond the picture, and so hide that it is cut off. */
    if (merit_of(&best) < MERIT_FULL && search->edges.has_surroundings &&
        best.outcome != SHEET_EMPTY && !location->is_cut_off) {
        /* The first image was whitened in place, which does a second whitening no harm. */
        struct quad vicinity = vicinity_of_boxes(&search->first.image);
        if (quad_area(&vicinity) > 0) {
            keep_better(&best, try_in_detail(search, &vicinity));
        }
    }
    return best;
}

/* Puts what the photographer could change in place of what the reader missed, or is unsure of. */
static void advise(const struct search *search, struct attempt *attempt)
{
    struct point paper = quad_size(&search->edges.quads[0]);
    const char *advice = NULL;
    if (search->edges.count == 0 && search->edges.runs_off) {
        advice = "a corner of the sheet is cut off; take the photo again with all four in view";
    } else if (search->edges.count > 0
                   ? lesser(paper.x, paper.y) * search->first.scale.x < FURTHEST_PAGE
                   : search->edges.is_far) {
        advice = "the sheet is too small in the photo; move closer, and send it at full size";
    } else if (focus_blur(&attempt->sheet.page.image) > MOST_BLUR) {
        advice = "the photo is too blurred; take it again in more light, and hold the camera still";
    }
    if (advice != NULL) {
        attempt->outcome = SHEET_REJECTED;
        error_status(&attempt->error, GRADERD_BAD_INPUT, "%s", advice);
    }
}

static struct attempt try_everything(struct search *search)
{
    struct attempt best = {.outcome = SHEET_EMPTY};
    for (size_t i = 0; i < search->edges.count && merit_of(&best) < MERIT_COARSE; i++) {
        if (flatten_is_needed(&search->first.image, &search->edges.quads[i])) {
            keep_better(&best, try_in_detail(search, &search->edges.quads[i]));
        }
    }
    if (merit_of(&best) < MERIT_COARSE) {
        keep_better(&best, try_without_edges(search));
    }
    return best;
}

/* Print in a pale colour may be all but lost in grey. */
static void try_colours(struct search search, struct arena *arena, struct attempt *best)
{
    struct error unused;
    document_deepen_colours(search.document, true);
    if (decode_part(&search, SCAN_SIDE, arena, &search.first, &unused)) {
        keep_sound(best, try_everything(&search));
    }
    document_deepen_colours(search.document, false);
}

enum sheet_outcome sheet_find(struct document *document, size_t index, struct area part,
                              const struct expectation *expected, struct arena *arena,
                              struct sheet *sheet, struct error *error)
{
    struct expectation shared = *expected;
    shared.suspected = &(size_t){0};
    struct search search = {.document = document,
                            .index = index,
                            .part = part,
                            .expected = &shared,
                            .spent = &(float){0}};
    if (!decode_part(&search, SCAN_SIDE, arena, &search.first, error)) {
        return SHEET_FAILED;
    }
    search.edges = edges_find(&search.first.image);
    struct attempt best = try_everything(&search);
    if (merit_of(&best) < MERIT_COARSE && best.outcome != SHEET_EMPTY && search.first.has_colours) {
        try_colours(search, arena, &best);
    }
    if (search.edges.has_surroundings &&
        (best.outcome == SHEET_REJECTED || merit_of(&best) == MERIT_UNSURE)) {
        advise(&search, &best);
    }
    if (search.first.is_typed && !expected->is_blank && merit_of(&best) == MERIT_UNSURE &&
        best.sheet.location.is_guessed) {
        best.outcome = SHEET_REJECTED;
        error_status(&best.error, GRADERD_BAD_INPUT, "no rows of answer boxes were found");
    }
    best.outcome = best.sheet.is_back ? SHEET_EMPTY : best.outcome;
    arena_adopt(arena, &best.arena);
    *sheet = best.sheet;
    struct point corner = corner_of(&search, &sheet->page);
    for (size_t i = 0; i < COUNT_OF(sheet->view.depth); i++) {
        sheet->view.x[i] += corner.x * sheet->view.depth[i];
        sheet->view.y[i] += corner.y * sheet->view.depth[i];
    }
    if (best.outcome == SHEET_REJECTED) {
        *error = best.error;
    }
    if (best.outcome == SHEET_REJECTED && search.first.is_typed) {
        error_prefix(error, "it is a typed page of a PDF, and not a scan");
    }
    return best.outcome;
}
