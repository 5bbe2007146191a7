#include "grading/outputs/printer.h"

#include "base/file.h"
#include "lib/text.h"

#include <cairo-pdf.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

enum {
    FLUSH_BYTES = 1 << 16
};

static const double MARGIN = 36;
static const double GAP = 4;
static const struct text_style HEADING = {9, true, 0x555555};

static cairo_status_t write_bytes(void *closure, const unsigned char *data, unsigned length)
{
    struct printer *printer = closure;
    buffer_append(&printer->pending, data, length);
    if (printer->pending.length >= FLUSH_BYTES || length == 0) {
        if (printer->failure == 0 &&
            !file_write(printer->fd, printer->pending.data, printer->pending.length)) {
            printer->failure = errno;
        }
        buffer_resize(&printer->pending, 0);
    }
    return printer->failure == 0 ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

void printer_open(struct printer *printer, int fd)
{
    *printer = (struct printer){.fd = fd};
    printer->surface = cairo_pdf_surface_create_for_stream(write_bytes, printer, 1, 1);
    printer->canvas = cairo_create(printer->surface);
    printer->layout = pango_cairo_create_layout(printer->canvas);
    pango_layout_set_wrap(printer->layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(printer->layout, PANGO_ELLIPSIZE_END);
}

bool printer_close(struct printer *printer, struct error *error)
{
    printer_start_over(printer, "", false);
    cairo_status_t status = cairo_status(printer->canvas);
    g_object_unref(printer->layout);
    cairo_destroy(printer->canvas);
    cairo_surface_finish(printer->surface);
    status = status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status(printer->surface);
    cairo_surface_destroy(printer->surface);
    write_bytes(printer, (const unsigned char *)"", 0);
    buffer_free(&printer->pending);
    errno = printer->failure;
    return errno != 0 ? error_system(error, "can't write the PDF")
                      : status == CAIRO_STATUS_SUCCESS || error_set(error, "can't draw the PDF: %s",
                                                                    cairo_status_to_string(status));
}

void printer_start_over(struct printer *printer, const char *heading, bool is_letter)
{
    if (printer->page > 0) {
        cairo_show_page(printer->canvas);
    }
    printer->heading = heading;
    printer->page = 0;
    printer->width = is_letter ? 612 : 595.276;
    printer->height = is_letter ? 792 : 841.89;
}

/* Returns its height, which is at most most of a page. */
static double lay_out(struct printer *printer, struct text_style style, double width,
                      const char *text)
{
    PangoFontDescription *font =
        pango_font_description_from_string(style.is_bold ? "DejaVu Sans Bold" : "DejaVu Sans");
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_layout_set_font_description(printer->layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(printer->layout, pango_units_from_double(width));
    pango_layout_set_height(printer->layout, pango_units_from_double(printer->height - 4 * MARGIN));
    pango_layout_set_text(printer->layout, text, -1);
    int height = 0;
    pango_layout_get_size(printer->layout, NULL, &height);
    return pango_units_to_double(height);
}

static double draw(struct printer *printer, struct text_style style, double x, double width,
                   const char *text)
{
    double height = lay_out(printer, style, width, text);
    cairo_set_source_rgb(printer->canvas, (style.colour >> 16) / 255.0,
                         (style.colour >> 8 & 0xFF) / 255.0, (style.colour & 0xFF) / 255.0);
    cairo_move_to(printer->canvas, x, printer->y);
    pango_cairo_show_layout(printer->canvas, printer->layout);
    return printer->y + height + GAP;
}

void printer_new_page(struct printer *printer)
{
    if (printer->page++ > 0) {
        cairo_show_page(printer->canvas);
    }
    cairo_pdf_surface_set_size(printer->surface, printer->width, printer->height);
    char *heading = text_format("%s · %zu", printer->heading, printer->page);
    printer->y = MARGIN - HEADING.size;
    printer->y = draw(printer, HEADING, MARGIN, printer->width - 2 * MARGIN, heading);
    free(heading);
}

double printer_put(struct printer *printer, struct text_style style, size_t column, size_t columns,
                   const char *text)
{
    double pitch = (printer->width - 2 * MARGIN + GAP) / (double)columns;
    if (column == 0 &&
        printer->y + lay_out(printer, style, pitch - GAP, text) > printer->height - 2 * MARGIN) {
        printer_new_page(printer);
    }
    return draw(printer, style, MARGIN + (double)column * pitch, pitch - GAP, text);
}

void printer_write(struct printer *printer, struct text_style style, const char *text)
{
    printer->y = printer_put(printer, style, 0, 1, text);
}

double printer_picture_shape(const struct buffer *jpeg)
{
    const unsigned char *bytes = (const unsigned char *)buffer_text(jpeg);
    size_t at = text_starts_with(buffer_text(jpeg), "\xFF\xD8") ? 2 : jpeg->length;
    for (; at + 10 < jpeg->length && bytes[at] == 0xFF;
         at += 2U + bytes[at + 2] * 256U + bytes[at + 3]) {
        bool starts_frame = bytes[at + 1] >= 0xC0 && bytes[at + 1] <= 0xC2;
        double width = bytes[at + 7] * 256 + bytes[at + 8];
        if (starts_frame && width > 0 && bytes[at + 4] == 8 &&
            (bytes[at + 9] == 1 || bytes[at + 9] == 3)) {
            return (bytes[at + 5] * 256 + bytes[at + 6]) / width;
        }
    }
    return 0;
}

void printer_picture(struct printer *printer, struct buffer *jpeg)
{
    double shape = printer_picture_shape(jpeg);
    double width =
        fmin(printer->width - 2 * MARGIN, (printer->height - MARGIN / 2 - printer->y) / shape);
    /* Cairo takes the pixels and their number from the JPEG. */
    cairo_surface_t *holder = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
    size_t length = jpeg->length;
    unsigned char *bytes = (unsigned char *)buffer_take(jpeg);
    cairo_surface_set_mime_data(holder, CAIRO_MIME_TYPE_JPEG, bytes, length, free, bytes);
    cairo_save(printer->canvas);
    cairo_translate(printer->canvas, (printer->width - width) / 2, printer->y);
    cairo_scale(printer->canvas, width, width * shape);
    cairo_set_source_surface(printer->canvas, holder, 0, 0);
    cairo_paint(printer->canvas);
    cairo_restore(printer->canvas);
    cairo_surface_destroy(holder);
}
