#include "scan/marker.h"

#include "decode/document.h"

enum {
    MARKER_SIDE = 64,    /* pixels; twice what a comparison samples */
    SMALLEST_MARKER = 4, /* pixels; fewer show no shape */
    LEAST_CONTRAST = 32  /* greys; above paper's grain and JPEG's noise */
};

/* One that is dark all over is a solid square, cropped closely. */
static bool shows_ink(const struct image *image)
{
    struct grey_range range = image_range(image);
    return range.lightest - range.darkest >= LEAST_CONTRAST || range.lightest < IMAGE_WHITE / 2;
}

const struct image *marker_decode(struct graderd_bytes file, const char *name, struct arena *arena,
                                  struct error *error)
{
    struct error cause = {.message = "the file is empty"};
    struct page *page = ARENA_NEW(arena, struct page, 1);
    struct document *document = file.length > 0 ? document_open(file, &cause) : NULL;
    bool is_sound =
        document != NULL && document_decode(document, 0, MARKER_SIDE, arena, page, &cause);
    document_close(document);
    if (is_sound && (page->image.width < SMALLEST_MARKER || page->image.height < SMALLEST_MARKER)) {
        is_sound = error_status(&cause, GRADERD_BAD_OPTIONS, "it is under %d pixels wide or high",
                                SMALLEST_MARKER);
    }
    if (is_sound && !shows_ink(&page->image)) {
        is_sound = error_status(&cause, GRADERD_BAD_OPTIONS,
                                "it is blank; it must show one of the form's corner markers");
    }
    if (!is_sound) {
        error_status(error, GRADERD_BAD_OPTIONS, "the marker's picture \"%s\": %s", name,
                     cause.message);
    }
    return is_sound ? &page->image : NULL;
}
