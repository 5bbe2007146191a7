#include "print/parts.h"

#include "print/lettering.h"

#include <string.h>

enum {
    LONGEST_PLAIN_LABEL = 2 /* bytes; a longer one is of a script that needs another font */
};

static const double BLACK = 0;
static const double CAPTION_GREY = 0.25;
static const double LETTER_GREY = 0.5; /* legible, and far from looking like a mark */

static const float OUTLINE_WIDTH = 0.3F; /* over a pixel at 100 dpi */
static const float RULE_WIDTH = 0.2F;
static const float LETTER_SHARE = 0.56F;  /* of a bubble's diameter, as the size of its font */
static const float PRINTED_HEIGHT = 7.5F; /* of a name or number on its line */
static const float CELL_HEIGHT = 6.6F;

static const struct typeface PRINTED = {4.6F, false};
static const struct typeface CAPTION = {3.1F, false};
static const struct typeface INSTRUCTION = {2.7F, false};

void parts_set_grey(cairo_t *canvas, double grey)
{
    cairo_set_source_rgb(canvas, grey, grey, grey);
}

void parts_rule(cairo_t *canvas, struct point from, struct point to)
{
    cairo_set_line_width(canvas, RULE_WIDTH);
    cairo_move_to(canvas, from.x, from.y);
    cairo_line_to(canvas, to.x, to.y);
    cairo_stroke(canvas);
}

static void draw_bubble(cairo_t *canvas, struct point centre, float diameter, const char *label)
{
    parts_set_grey(canvas, BLACK);
    cairo_set_line_width(canvas, OUTLINE_WIDTH);
    cairo_arc(canvas, centre.x, centre.y, (diameter - OUTLINE_WIDTH) / 2, 0, 2 * M_PI);
    cairo_close_path(canvas);
    cairo_stroke(canvas);
    parts_set_grey(canvas, LETTER_GREY);
    struct typeface face = {diameter * LETTER_SHARE, false};
    if (strlen(label) > LONGEST_PLAIN_LABEL) {
        lettering_line(canvas, face, (struct point){centre.x - face.size / 2, centre.y}, face.size,
                       label);
    } else {
        lettering_label(canvas, face, centre, ALIGN_CENTRE,
                        label[0] == '.'   ? "•"
                        : label[0] == '-' ? "−"
                                          : label);
    }
}

/* Drawn from the layout, so that what is printed and what is read can't differ. */
void parts_bubbles(cairo_t *canvas, const struct layout *layout)
{
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t box = 0; box < block_box_count(block); box++) {
            draw_bubble(canvas, block_box_at(block, box), block->size.x,
                        block->labels[box % block->option_count]);
        }
    }
}

/* One path, so that no renderer leaves seams between the modules. */
void parts_code(cairo_t *canvas, struct area area, const struct image *symbol)
{
    double module = (double)area_size(area).x / symbol->width;
    for (int y = 0; y < symbol->height; y++) {
        for (int x = 0; x < symbol->width; x++) {
            if (image_row(symbol, y)[x] == 0) {
                cairo_rectangle(canvas, area.low.x + x * module, area.low.y + y * module, module,
                                module);
            }
        }
    }
    parts_set_grey(canvas, BLACK);
    cairo_fill(canvas);
}

float parts_caption(cairo_t *canvas, struct point at, float room, const char *caption)
{
    parts_set_grey(canvas, CAPTION_GREY);
    return lettering_line(canvas, CAPTION, at, room, caption);
}

void parts_blank(cairo_t *canvas, struct point start, float right, const char *caption,
                 const char *value)
{
    float left = start.x + 2 +
                 parts_caption(canvas, (struct point){start.x, start.y - 1.3F},
                               (right - start.x) / 2, caption);
    parts_rule(canvas, (struct point){left, start.y}, (struct point){right, start.y});
    if (value != NULL) {
        parts_set_grey(canvas, BLACK);
        struct area area = {{left + 1, start.y - PRINTED_HEIGHT}, {right, start.y - 0.2F}};
        lettering_fit(canvas, PRINTED, area, value);
    }
}

void parts_cells(cairo_t *canvas, struct point corner, float pitch, int count)
{
    parts_set_grey(canvas, CAPTION_GREY);
    cairo_set_line_width(canvas, RULE_WIDTH);
    for (int i = 0; i < count; i++) {
        cairo_move_to(canvas, corner.x + (float)i * pitch, corner.y);
        cairo_rel_line_to(canvas, 0, CELL_HEIGHT);
        cairo_rel_line_to(canvas, pitch, 0);
        cairo_rel_line_to(canvas, 0, -CELL_HEIGHT);
    }
    cairo_stroke(canvas);
}

/* The example is smaller than any bubble, and alone among words. */
void parts_instruction(cairo_t *canvas, struct point at, float right, const struct words *words)
{
    const float radius = 1.5F;
    const float space = 1.4F;
    parts_set_grey(canvas, CAPTION_GREY);
    at.x += lettering_line(canvas, INSTRUCTION, at, 0.6F * (right - at.x), words->fill) + space +
            radius;
    cairo_arc(canvas, at.x, at.y, radius, 0, 2 * M_PI);
    cairo_fill(canvas);
    at.x += radius + 2 * space;
    lettering_line(canvas, INSTRUCTION, at, right - at.x, words->erase);
}
