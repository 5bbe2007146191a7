/* Lengths are in millimetres. Nothing is printed within 1.2 mm of a bubble. */
#include "print/draw.h"

#include "print/code.h"
#include "print/lettering.h"
#include "print/plan.h"

#include <stdio.h>

static const double BLACK = 0;
static const double CAPTION_GREY = 0.25;
static const double LETTER_GREY = 0.5; /* legible, and far from looking like a mark */

static const float OUTLINE_WIDTH = 0.3F; /* over a pixel at 100 dpi */
static const float RULE_WIDTH = 0.2F;
static const float NUMBER_CLEARANCE = 1.4F;
static const float LETTER_SHARE = 0.56F; /* of a bubble's diameter, as the size of its font */
static const float NUMBER_SHARE = 0.62F; /* likewise, for a question's number */

static const float TITLE_HEIGHT = 9.5F;
static const float NAME_LINE = 37;
static const float DATE_LINE = 46.5F;
static const float PRINTED_HEIGHT = 7.5F; /* of a name or number on its line */
static const float INSTRUCTION_ROW = 88.5F;
static const float CELLS_TOP = 28.6F;
static const float CELLS_BOTTOM = 35.2F;

static const struct typeface TITLE = {6.4F, true};
static const struct typeface PRINTED = {4.6F, false};
static const struct typeface CAPTION = {3.1F, false};
static const struct typeface INSTRUCTION = {2.7F, false};

static void set_grey(cairo_t *canvas, double grey)
{
    cairo_set_source_rgb(canvas, grey, grey, grey);
}

static void draw_rule(cairo_t *canvas, struct point from, struct point to)
{
    cairo_set_line_width(canvas, RULE_WIDTH);
    cairo_move_to(canvas, from.x, from.y);
    cairo_line_to(canvas, to.x, to.y);
    cairo_stroke(canvas);
}

static void draw_bubble(cairo_t *canvas, struct point centre, float diameter, const char *label)
{
    set_grey(canvas, BLACK);
    cairo_set_line_width(canvas, OUTLINE_WIDTH);
    cairo_arc(canvas, centre.x, centre.y, (diameter - OUTLINE_WIDTH) / 2, 0, 2 * M_PI);
    cairo_close_path(canvas);
    cairo_stroke(canvas);
    set_grey(canvas, LETTER_GREY);
    lettering_label(canvas, (struct typeface){diameter * LETTER_SHARE, false}, centre, ALIGN_CENTRE,
                    label);
}

/* Drawn from the layout, so that what is printed and what is read can't differ. */
static void draw_bubbles(cairo_t *canvas, const struct layout *layout)
{
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t box = 0; box < block_box_count(block); box++) {
            draw_bubble(canvas, block_box_at(block, box), block->size.x,
                        block->labels[box % block->option_count]);
        }
    }
}

static void draw_numbers(cairo_t *canvas, const struct plan *plan, int questions)
{
    struct typeface face = {plan->questions.diameter * NUMBER_SHARE, true};
    set_grey(canvas, BLACK);
    for (int i = 0; i < questions; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        struct point at = plan_question_at(plan, i);
        at.x -= plan->questions.diameter / 2 + NUMBER_CLEARANCE;
        lettering_label(canvas, face, at, ALIGN_RIGHT, number);
    }
}

static float draw_caption(cairo_t *canvas, struct point at, const char *caption)
{
    set_grey(canvas, CAPTION_GREY);
    return lettering_label(canvas, CAPTION, at, ALIGN_LEFT, caption);
}

/* A caption and a line to write on, with `value` printed there unless it is NULL. */
static void draw_blank(cairo_t *canvas, struct point start, float right, const char *caption,
                       const char *value)
{
    float left =
        start.x + draw_caption(canvas, (struct point){start.x, start.y - 1.3F}, caption) + 2;
    draw_rule(canvas, (struct point){left, start.y}, (struct point){right, start.y});
    if (value != NULL) {
        set_grey(canvas, BLACK);
        struct area area = {{left + 1, start.y - PRINTED_HEIGHT}, {right, start.y - 0.2F}};
        lettering_fit(canvas, PRINTED, area, value);
    }
}

static void draw_blanks(cairo_t *canvas, const struct plan *plan, const struct design *design)
{
    float left = plan->heading.low.x;
    float right = plan->panel_right;
    float split = left + 0.6F * (right - left);
    draw_blank(canvas, (struct point){left, NAME_LINE}, right, "Name", design->student_name);
    draw_blank(canvas, (struct point){left, DATE_LINE}, split - 4,
               design->student != NULL ? "Student number" : "Class", design->student);
    draw_blank(canvas, (struct point){split, DATE_LINE}, right, "Date", NULL);
}

/* The cells are open at the top, so that they aren't taken for boxes. */
static void draw_student_cells(cairo_t *canvas, const struct plan *plan)
{
    float pitch = plan->student.pitch.x;
    float left = plan->student.origin.x - pitch / 2;
    draw_caption(canvas, (struct point){left, CELLS_TOP - 2.8F}, "Student number");
    cairo_set_line_width(canvas, RULE_WIDTH);
    for (int i = 0; i < plan->digits; i++) {
        cairo_move_to(canvas, left + (float)i * pitch, CELLS_TOP);
        cairo_rel_line_to(canvas, 0, CELLS_BOTTOM - CELLS_TOP);
        cairo_rel_line_to(canvas, pitch, 0);
        cairo_rel_line_to(canvas, 0, CELLS_TOP - CELLS_BOTTOM);
    }
    cairo_stroke(canvas);
}

/* The example is smaller than any bubble, and alone among words. */
static void draw_instruction(cairo_t *canvas, const struct plan *plan)
{
    const float radius = 1.5F;
    const float space = 1.4F;
    struct point at = {plan->heading.low.x, INSTRUCTION_ROW};
    set_grey(canvas, CAPTION_GREY);
    at.x +=
        lettering_label(canvas, INSTRUCTION, at, ALIGN_LEFT, "Fill bubbles completely, like this:");
    at.x += space + radius;
    cairo_arc(canvas, at.x, at.y, radius, 0, 2 * M_PI);
    cairo_fill(canvas);
    at.x += radius + 2 * space;
    lettering_label(canvas, INSTRUCTION, at, ALIGN_LEFT, "Erase mistakes cleanly.");
}

/* One path, so that no renderer leaves seams between the modules. */
static void draw_code(cairo_t *canvas, struct area area, const struct image *symbol)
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
    set_grey(canvas, BLACK);
    cairo_fill(canvas);
}

static void draw_heading(cairo_t *canvas, const struct plan *plan, const struct design *design)
{
    struct area heading = plan->heading;
    set_grey(canvas, BLACK);
    lettering_fit(canvas, TITLE,
                  (struct area){heading.low, {heading.high.x, heading.low.y + TITLE_HEIGHT}},
                  design->title != NULL ? design->title : "Answer sheet");
    draw_rule(canvas, (struct point){heading.low.x, heading.high.y}, heading.high);
    draw_blanks(canvas, plan, design);
    if (plan->digits > 0) {
        draw_student_cells(canvas, plan);
    }
    if (plan->versions > 0) {
        draw_caption(canvas, (struct point){heading.low.x, plan->version.origin.y - 6}, "Version");
    }
    draw_instruction(canvas, plan);
}

void design_draw(const struct design *design, cairo_t *canvas)
{
    struct arena arena = {0};
    struct plan plan = plan_make(design);
    struct image symbol = code_symbol(design, &arena);
    cairo_save(canvas);
    cairo_new_path(canvas);
    draw_heading(canvas, &plan, design);
    draw_code(canvas, plan.code, &symbol);
    draw_numbers(canvas, &plan, design->questions);
    draw_bubbles(canvas, design_layout(design, &arena));
    cairo_restore(canvas);
    arena_free(&arena);
}
