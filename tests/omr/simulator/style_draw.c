#include "simulator/style.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const INSTRUCTIONS[] = {
    "Use a dark pencil or pen, and fill the whole box. Do not fold this sheet.",
    "To change an answer, erase it completely. Make no other marks.",
};

static const float STRIPE_GREY = 0.87F;

static void set_grey(cairo_t *canvas, float grey)
{
    cairo_set_source_rgb(canvas, grey, grey, grey);
}

static void set_font(cairo_t *canvas, bool serif, cairo_font_weight_t weight, float size)
{
    cairo_select_font_face(canvas, serif ? "DejaVu Serif" : "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                           weight);
    cairo_set_font_size(canvas, size);
}

/* `place` is half way up the capitals, and `anchor` of the way along the text. */
static void write_at(cairo_t *canvas, const char *text, struct point place, float anchor)
{
    cairo_matrix_t font;
    cairo_get_font_matrix(canvas, &font);
    cairo_text_extents_t extents;
    cairo_text_extents(canvas, text, &extents);
    cairo_move_to(canvas, place.x - anchor * extents.x_advance, place.y + 0.365 * font.yy);
    cairo_show_text(canvas, text);
    cairo_new_path(canvas);
}

static void trace_area(cairo_t *canvas, struct area area)
{
    cairo_rectangle(canvas, area.low.x, area.low.y, area_size(area).x, area_size(area).y);
}

static void fill_around(cairo_t *canvas, struct point centre, float width, float height)
{
    cairo_rectangle(canvas, centre.x - width / 2, centre.y - height / 2, width, height);
    cairo_fill(canvas);
}

static void trace_box(cairo_t *canvas, const struct block *block, struct point centre, float inset)
{
    cairo_matrix_t before;
    cairo_get_matrix(canvas, &before);
    cairo_translate(canvas, centre.x, centre.y);
    cairo_scale(canvas, block->size.x / 2 - inset, block->size.y / 2 - inset);
    if (block->shape == SHAPE_ELLIPSE) {
        cairo_new_sub_path(canvas);
        cairo_arc(canvas, 0, 0, 1, 0, 2 * M_PI);
    } else {
        cairo_rectangle(canvas, -1, -1, 2, 2);
    }
    cairo_set_matrix(canvas, &before);
}

static void draw_outline(const struct style *style, const struct block *block, struct point centre,
                         cairo_t *canvas)
{
    cairo_save(canvas);
    cairo_set_line_width(canvas, style->outline);
    if (style->drawing == DRAWING_BRACKETS) {
        for (int side = -1; side <= 1; side += 2) {
            struct point half = {(float)side * (block->size.x - style->outline) / 2,
                                 (block->size.y - style->outline) / 2};
            cairo_move_to(canvas, centre.x + 0.7 * half.x, centre.y - half.y);
            cairo_line_to(canvas, centre.x + half.x, centre.y - half.y);
            cairo_line_to(canvas, centre.x + half.x, centre.y + half.y);
            cairo_line_to(canvas, centre.x + 0.7 * half.x, centre.y + half.y);
        }
    } else {
        trace_box(canvas, block, centre, style->drawing == DRAWING_TABLE ? 0 : style->outline / 2);
        cairo_set_dash(canvas, (double[]){1, 0.4}, style->drawing == DRAWING_DASHES ? 2 : 0, 0);
    }
    cairo_stroke(canvas);
    cairo_restore(canvas);
}

/* A closed outline is two shapes with the even-odd rule, which is far quicker than a stroke. */
static void draw_boxes(const struct style *style, const struct block *block, cairo_t *canvas)
{
    bool is_digits = block->option_step.y > 0;
    bool has_letters = style->lettering == LETTERS_INSIDE || is_digits;
    set_grey(canvas, style->print_grey);
    cairo_set_fill_rule(canvas, CAIRO_FILL_RULE_EVEN_ODD);
    cairo_set_font_size(canvas, block->size.y * 0.66F);
    for (size_t group = 0; group < block->group_count; group++) {
        for (size_t option = 0; option < block->option_count; option++) {
            struct point centre = block_at(block, (float)group, (float)option);
            if (style->drawing == DRAWING_CLOSED) {
                trace_box(canvas, block, centre, 0);
                trace_box(canvas, block, centre, style->outline);
                cairo_fill(canvas);
            } else {
                draw_outline(style, block, centre, canvas);
            }
            if (has_letters) {
                write_at(canvas, block->labels[option], centre, 0.5F);
            }
        }
    }
    set_grey(canvas, 0);
}

static void draw_letters_above(const struct block *block, cairo_t *canvas)
{
    cairo_set_font_size(canvas, 3);
    for (size_t option = 0; option < block->option_count; option++) {
        struct point place = block_at(block, 0, (float)option);
        place.y -= block->size.y / 2 + 3.6F;
        write_at(canvas, block->labels[option], place, 0.5F);
    }
}

/* Rows from `first` to `last`, with their numbers. */
static struct area area_of_rows(const struct style *style, const struct block *block, size_t first,
                                size_t last)
{
    struct point low = block_at(block, (float)first - 0.5F, 0);
    low.x -= block->size.x / 2 + style_number_room(style);
    return (struct area){low,
                         block_at(block, (float)last + 0.5F, (float)block->option_count - 0.4F)};
}

static void draw_row(const struct style *style, const struct block *block, size_t row,
                     cairo_t *canvas)
{
    struct area area = area_of_rows(style, block, row, row);
    if (style->has_stripes && row % 2 == 1) {
        set_grey(canvas, STRIPE_GREY);
        trace_area(canvas, area);
        cairo_fill(canvas);
        set_grey(canvas, 0);
    }
    if (style->has_rules) {
        fill_around(canvas, (struct point){area_centre(area).x, area.high.y}, area_size(area).x,
                    0.15F);
    }
    struct point first = block_at(block, (float)row, 0);
    if (style->has_timing_marks) {
        fill_around(canvas, (struct point){style->margin - 6, first.y}, 4.5F, 1.3F);
    }
    int number = (int)strtol(block->names[row] + strlen("q"), NULL, 10);
    char text[16];
    snprintf(text, sizeof text, "%d",
             style->counting == COUNTING_SECTIONS ? (number - 1) % style->rows + 1 : number);
    if (style->counting == COUNTING_BANDS) {
        write_at(canvas, text, (struct point){first.x, first.y - block->size.y / 2 - 2.6F}, 0.5F);
    } else if (style->counting != COUNTING_UNPRINTED) {
        first.x -= block->size.x / 2 + 1.6F;
        if (style->serif) {
            write_at(canvas, ".", first, 0.5F);
            first.x -= 0.5F;
        }
        write_at(canvas, text, first, 1);
    }
}

static void draw_questions(const struct style *style, const struct block *block, bool heads_column,
                           cairo_t *canvas)
{
    cairo_set_font_size(canvas, clamp(block->size.y * 0.75F, 2.4F, 3.8F));
    for (size_t row = 0; row < block->group_count; row++) {
        draw_row(style, block, row, canvas);
    }
    if (style->has_frames) {
        trace_area(canvas, area_of_rows(style, block, 0, block->group_count - 1));
        cairo_stroke(canvas);
    }
    if (style->lettering == LETTERS_ABOVE && heads_column) {
        draw_letters_above(block, canvas);
    }
}

static void draw_field(const struct style *style, const struct block *block, cairo_t *canvas)
{
    bool is_student = strcmp(block->names[0], FIELD_STUDENT) == 0;
    struct point corner = point_step(block->origin, block->size, -0.5F);
    cairo_set_font_size(canvas, 3.2F);
    write_at(canvas, is_student ? "Student number" : "Version",
             (struct point){corner.x, corner.y - (is_student ? 11.0F : 8.0F)}, 0);
    if (is_student) {
        for (size_t digit = 0; digit < block->group_count; digit++) {
            cairo_rectangle(canvas, block_at(block, (float)digit - 0.5F, 0).x, corner.y - 8,
                            style->pitch.x, 6.5);
            cairo_stroke(canvas);
        }
    } else if (style->lettering != LETTERS_INSIDE) {
        draw_letters_above(block, canvas);
    }
}

static void draw_heading(const struct style *style, const struct layout *layout, cairo_t *canvas)
{
    set_font(canvas, style->serif, CAIRO_FONT_WEIGHT_BOLD, 6);
    write_at(canvas, style->serif ? "Examination Answer Form" : "ANSWER SHEET",
             (struct point){style->page.x / 2, style->margin + 3}, 0.5F);
    set_font(canvas, style->serif, CAIRO_FONT_WEIGHT_NORMAL, 3.4F);
    struct area name = layout->name_area;
    write_at(canvas, "Name:", (struct point){style->margin, name.high.y - 2}, 0);
    fill_around(canvas, (struct point){area_centre(name).x, name.high.y}, area_size(name).x, 0.2F);
    write_at(canvas, "Date: ______________", (struct point){name.high.x + 8, name.high.y - 2}, 0);
    for (size_t i = 0; i < COUNT_OF(INSTRUCTIONS); i++) {
        write_at(canvas, INSTRUCTIONS[i],
                 (struct point){style->margin, name.high.y + 7 + 5 * (float)i}, 0);
    }
}

static void draw_corner_marks(const struct style *style, cairo_t *canvas)
{
    float inset = style->margin - 6;
    for (int corner = 0; corner < 4; corner++) {
        struct point centre = {corner % 2 == 0 ? inset : style->page.x - inset,
                               corner < 2 ? inset : style->page.y - inset};
        fill_around(canvas, centre, 5, 5);
    }
}

void style_draw(const struct style *style, const struct layout *layout, cairo_t *canvas)
{
    set_grey(canvas, 0);
    cairo_set_line_width(canvas, 0.25);
    draw_heading(style, layout, canvas);
    if (style->has_corner_marks) {
        draw_corner_marks(style, canvas);
    }
    size_t questions = 0;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        if (block->role == ROLE_QUESTIONS) {
            draw_questions(style, block, questions % (size_t)style->rows == 0, canvas);
            questions += block->group_count;
        } else if (block->role == ROLE_FIELD) {
            draw_field(style, block, canvas);
        } else {
            write_at(canvas, "Example:", (struct point){style->margin, block->origin.y}, 0);
        }
        draw_boxes(style, block, canvas);
        if (block->role == ROLE_UNUSED) {
            trace_box(canvas, block, block_at(block, 0, 1), 0);
            cairo_fill(canvas);
        }
    }
}

void style_draw_cover(struct point page, cairo_t *canvas)
{
    static const char *const lines[] = {
        "Do not open this booklet until you are told to begin.",
        "You have ninety minutes. Every question counts the same.",
        "Give your answers on the separate sheet, and hand in both.",
        "Calculators, notes and telephones are not allowed.",
    };
    set_grey(canvas, 0);
    set_font(canvas, true, CAIRO_FONT_WEIGHT_BOLD, 10);
    write_at(canvas, "Final Examination", (struct point){page.x / 2, page.y / 5}, 0.5F);
    set_font(canvas, true, CAIRO_FONT_WEIGHT_NORMAL, 4.5F);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        write_at(canvas, lines[i], (struct point){30, page.y / 3 + 12 * (float)i}, 0);
    }
}
