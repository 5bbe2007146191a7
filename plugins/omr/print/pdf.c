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

bool pdf_write(struct point page, void (*draw)(cairo_t *canvas, const void *context),
               const void *context, FILE *file, struct error *error)
{
    if (!lettering_load(error)) {
        return false;
    }
    struct sink sink = {file, 0};
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(
        write_bytes, &sink, page.x * POINTS_PER_MILLIMETRE, page.y * POINTS_PER_MILLIMETRE);
    cairo_t *canvas = cairo_create(surface);
    cairo_scale(canvas, POINTS_PER_MILLIMETRE, POINTS_PER_MILLIMETRE);
    draw(canvas, context);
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

struct designs {
    const struct design *items;
    size_t count;
};

static void draw_designs(cairo_t *canvas, const void *context)
{
    const struct designs *designs = context;
    for (size_t i = 0; i < designs->count && cairo_status(canvas) == CAIRO_STATUS_SUCCESS; i++) {
        design_draw(&designs->items[i], canvas);
        cairo_show_page(canvas);
    }
}

bool design_write_pdf(const struct design *designs, size_t count, FILE *file, struct error *error)
{
    return pdf_write(plan_make(designs).page, draw_designs, &(struct designs){designs, count}, file,
                     error);
}
