#include "scan/sheet.h"

#include "locate/paper.h"

enum {
    /* About 100 dpi, at which most forms can be read. The rest get twice that. */
    FIRST_LEAST_SIDE = 800,
    SECOND_LEAST_SIDE = 1600,
    /* Grey levels. What shows through from a sheet's front is fainter, and pale print is darker. */
    LEAST_CONTRAST = 48
};

/* In pixels: in a smaller box, a stroke can't be told from the letter. */
static const float SMALLEST_BOX = 11.5F;

static enum sheet_outcome find_at(struct document *document, size_t index, int least_side,
                                  const struct expectation *expected, struct arena *arena,
                                  struct sheet *sheet, struct problem *problem)
{
    if (!document_decode(document, index, least_side, arena, &sheet->page, problem)) {
        return SHEET_FAILED;
    }
    struct image *image = &sheet->page.image;
    sheet->lacks_greys = paper_lacks_greys(image);
    paper_whiten(image, arena);
    int contrast = paper_contrast(image);
    if (contrast < LEAST_CONTRAST) {
        return SHEET_EMPTY;
    }
    return locate_sheet(image, paper_deepen(image, contrast), expected, arena, &sheet->location,
                        problem)
               ? SHEET_FOUND
               : SHEET_REJECTED;
}

static bool needs_more_detail(enum sheet_outcome outcome, const struct sheet *sheet)
{
    if (outcome != SHEET_FOUND) {
        return outcome == SHEET_REJECTED;
    }
    const struct frame *box = &sheet->location.placement.boxes[0];
    return sheet->location.has_unread_code || sheet->location.is_irregular ||
           2 * sqrtf(fabsf(point_cross(box->right, box->down))) < SMALLEST_BOX;
}

enum sheet_outcome sheet_find(struct document *document, size_t index,
                              const struct expectation *expected, struct arena *arena,
                              struct sheet *sheet, struct problem *problem)
{
    enum sheet_outcome outcome =
        find_at(document, index, FIRST_LEAST_SIDE, expected, arena, sheet, problem);
    if (!needs_more_detail(outcome, sheet) || !sheet->page.has_more_detail) {
        return outcome;
    }
    struct arena second_arena = {0};
    struct sheet second;
    struct problem second_problem;
    if (find_at(document, index, SECOND_LEAST_SIDE, expected, &second_arena, &second,
                &second_problem) != SHEET_FOUND) {
        arena_free(&second_arena);
        return outcome;
    }
    arena_free(arena);
    *arena = second_arena;
    *sheet = second;
    return SHEET_FOUND;
}
