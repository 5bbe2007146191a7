#include "print/pdf.h"

#include "print/draw.h"
#include "print/lettering.h"
#include "print/plan.h"

#include <cairo-pdf.h>
#include <errno.h>
#include <string.h>

static const double POINTS_PER_MILLIMETRE = 72 / 25.4;

struct sink {
    FILE *file;
    int error; /* the errno of the write that failed */
};

static cairo_status_t write_bytes(void *closure, const unsigned char *data, unsigned length)
{
    struct sink *sink = closure;
    if (fwrite(data, 1, length, sink->file) != length) {
        sink->error = errno;
        return CAIRO_STATUS_WRITE_ERROR;
    }
    return CAIRO_STATUS_SUCCESS;
}

bool design_write_pdf(const struct design *designs, size_t count, FILE *file, struct error *error)
{
    if (!lettering_load(error)) {
        return false;
    }
    struct sink sink = {file, 0};
    struct point page = plan_make(designs).page;
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        write_bytes, &sink, page.x * POINTS_PER_MILLIMETRE, page.y * POINTS_PER_MILLIMETRE);
    cairo_t *canvas = cairo_create(surface);
    cairo_scale(canvas, POINTS_PER_MILLIMETRE, POINTS_PER_MILLIMETRE);
    for (size_t i = 0; i < count && sink.error == 0; i++) {
        design_draw(&designs[i], canvas);
        cairo_show_page(canvas);
    }
    cairo_status_t status = cairo_status(canvas);
    cairo_destroy(canvas);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_surface_status(surface);
    }
    cairo_surface_destroy(surface);
    if (sink.error != 0 || status != CAIRO_STATUS_SUCCESS) {
        return error_status(error, GRADERD_FAILED, "can't write the PDF: %s",
                            sink.error != 0 ? strerror(sink.error)
                                            : cairo_status_to_string(status));
    }
    return true;
}
