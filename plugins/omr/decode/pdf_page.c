#include "decode/pdf_page.h"

enum {
    /* A balanced tree of the most pages has 14 levels, and merging files adds a few each time. */
    MAX_DEPTH = 100,
    /* In points: 200 inches, the limit in PDF's own specification. */
    MAX_SIDE = 14400
};

/* What a page takes from the nearest node above it, unless it has its own. */
enum {
    RESOURCES,
    MEDIA_BOX,
    CROP_BOX,
    ROTATE,
    INHERITED_COUNT
};
static const char *const INHERITED[] = {"/Resources", "/MediaBox", "/CropBox", "/Rotate"};

struct area pdf_page_bounds(const cairo_matrix_t *matrix, const double corners[4])
{
    struct area area = area_nothing();
    for (size_t i = 0; i < 4; i++) {
        double x = corners[i % 2 * 2];
        double y = corners[i / 2 * 2 + 1];
        cairo_matrix_transform_point(matrix, &x, &y);
        area = area_including(area, (struct point){(float)x, (float)y});
    }
    return area;
}

struct area pdf_page_overlap(struct area a, struct area b)
{
    return (struct area){{greater(a.low.x, b.low.x), greater(a.low.y, b.low.y)},
                         {lesser(a.high.x, b.high.x), lesser(a.high.y, b.high.y)}};
}

static qpdf_oh tree_root(qpdf_data qpdf)
{
    return pdf_get(qpdf, qpdf_get_root(qpdf), "/Pages");
}

static double pages_under(qpdf_data qpdf, qpdf_oh node)
{
    return pdf_has(qpdf, node, "/Kids") ? pdf_number(qpdf, node, "/Count", 0) : 1;
}

bool pdf_page_count(qpdf_data qpdf, size_t *count, struct error *error)
{
    qpdf_oh root = tree_root(qpdf);
    double claimed = pdf_number(qpdf, root, "/Count", 0);
    if (claimed > FORMAT_MAX_PAGES) {
        return format_too_many_pages(error);
    }
    if (claimed < 1) {
        *count = 0;
        return true;
    }
    /* Too low a count would lose the last pages without a word. */
    qpdf_oh kids = pdf_get(qpdf, root, "/Kids");
    int kid_count = pdf_length(qpdf, kids);
    double found = 0;
    for (int i = 0; kid_count != claimed && i < kid_count && found <= claimed; i++) {
        found += pages_under(qpdf, pdf_item(qpdf, kids, i));
    }
    *count = (size_t)claimed;
    return found <= claimed || format_damaged("PDF", "its count of pages is wrong", error);
}

/* The kid that holds the page at `*index`, which becomes the index within that kid. */
static qpdf_oh descend(qpdf_data qpdf, qpdf_oh node, double *index)
{
    qpdf_oh kids = pdf_get(qpdf, node, "/Kids");
    int count = pdf_length(qpdf, kids);
    /* Scanners list all their pages in one node, and reading each would take quadratic time. */
    bool seems_flat = count == pages_under(qpdf, node) && *index < count;
    if (seems_flat) {
        qpdf_oh kid = pdf_item(qpdf, kids, (int)*index);
        if (!pdf_has(qpdf, kid, "/Kids")) {
            *index = 0;
            return kid;
        }
    }
    for (int i = 0; i < count; i++) {
        qpdf_oh kid = pdf_item(qpdf, kids, i);
        double pages = pages_under(qpdf, kid);
        if (*index < pages) {
            /* Beside an empty branch, the short cut gives this page in place of another too. */
            bool is_misplaced = seems_flat && !pdf_has(qpdf, kid, "/Kids");
            return is_misplaced ? qpdf_oh_new_null(qpdf) : kid;
        }
        *index -= pages;
    }
    return qpdf_oh_new_null(qpdf);
}

static bool read_box(qpdf_data qpdf, qpdf_oh list, const cairo_matrix_t *matrix, struct area *box)
{
    double corners[4];
    if (!pdf_numbers(qpdf, list, corners, 4) || corners[0] == corners[2] ||
        corners[1] == corners[3]) {
        return false;
    }
    *box = pdf_page_bounds(matrix, corners);
    return true;
}

static bool measure(qpdf_data qpdf, const qpdf_oh *values, struct pdf_page *page,
                    struct error *error)
{
    /* PDF's y runs up the page. Each is a further quarter turn clockwise. */
    static const cairo_matrix_t TURNS[] = {
        {.xx = 1, .yy = -1}, {.yx = 1, .xy = 1}, {.xx = -1, .yy = 1}, {.yx = -1, .xy = -1}};
    static const double LETTER[] = {0, 0, 612, 792};
    int degrees = 0;
    qpdf_oh_get_value_as_int(qpdf, values[ROTATE], &degrees);
    page->to_shown = TURNS[degrees % 90 == 0 ? (degrees / 90 % 4 + 4) % 4 : 0];

    struct area shown = pdf_page_bounds(&page->to_shown, LETTER);
    struct area crop;
    read_box(qpdf, values[MEDIA_BOX], &page->to_shown, &shown);
    if (read_box(qpdf, values[CROP_BOX], &page->to_shown, &crop)) {
        shown = pdf_page_overlap(shown, crop);
    }
    page->to_shown.x0 = -shown.low.x;
    page->to_shown.y0 = -shown.low.y;
    page->size = area_size(shown);
    if (page->size.x >= 1 && page->size.y >= 1 && page->size.x <= MAX_SIDE &&
        page->size.y <= MAX_SIDE) {
        return true;
    }
    return error_status(error, GRADERD_BAD_INPUT,
                        "the PDF's page is %g by %g points, and each side must be from 1 to %d; "
                        "save it on A4 or Letter paper",
                        (double)page->size.x, (double)page->size.y, MAX_SIDE);
}

bool pdf_page_find(qpdf_data qpdf, size_t index, struct pdf_page *page, struct error *error)
{
    qpdf_oh values[INHERITED_COUNT];
    qpdf_oh node = tree_root(qpdf);
    double rest = (double)index;
    for (int depth = 0; depth < MAX_DEPTH && qpdf_oh_is_dictionary(qpdf, node); depth++) {
        for (size_t i = 0; i < INHERITED_COUNT; i++) {
            qpdf_oh value = pdf_get(qpdf, node, INHERITED[i]);
            if (depth == 0 || !qpdf_oh_is_null(qpdf, value)) {
                values[i] = value;
            }
        }
        if (depth > 0 && !pdf_has(qpdf, node, "/Kids")) {
            *page = (struct pdf_page){.object = node, .resources = values[RESOURCES]};
            return measure(qpdf, values, page, error);
        }
        node = descend(qpdf, node, &rest);
    }
    return format_damaged("PDF", "a page is missing", error);
}
