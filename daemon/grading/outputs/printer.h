/* Sets text and pictures on the pages of a PDF, from the top down. Lengths are in points. */
#ifndef GRADING_OUTPUTS_PRINTER_H
#define GRADING_OUTPUTS_PRINTER_H

#include "lib/buffer.h"
#include "lib/error.h"

#include <pango/pangocairo.h>

struct printer {
    const char *heading; /* of each page, before its number */
    size_t page;         /* the number of the one that is open, or 0 */
    double width;
    double height;
    double y;

    /* Private. */
    int fd;
    struct buffer pending;
    int failure; /* errno */
    cairo_surface_t *surface;
    cairo_t *canvas;
    PangoLayout *layout;
};

struct text_style {
    double size;
    bool is_bold;
    unsigned colour; /* 0xRRGGBB */
};

/* It must stay where it is until it is closed. */
void printer_open(struct printer *printer, int fd);
bool printer_close(struct printer *printer, struct error *error);

/* Ends any page. The next is number 1, and has this heading and paper. */
void printer_start_over(struct printer *printer, const char *heading, bool is_letter);

void printer_new_page(struct printer *printer);

/* Sets a paragraph in one of so many columns, on a new page if need be. Returns where it ends. */
double printer_put(struct printer *printer, struct text_style style, size_t column, size_t columns,
                   const char *text);

/* The same across the page, and moves on below it. */
void printer_write(struct printer *printer, struct text_style style, const char *text);

/* A JPEG's height as a share of its width; or 0 if it is none. */
double printer_picture_shape(const struct buffer *jpeg);

/* Fills what is left of the page with a JPEG, which it takes over, and stores as it is. */
void printer_picture(struct printer *printer, struct buffer *jpeg);

#endif
