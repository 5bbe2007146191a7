/* Lengths are in millimetres. Nothing is printed within 1.2 mm of a bubble. */
#include "print/draw.h"

#include "print/code.h"
#include "print/lettering.h"
#include "print/parts.h"
#include "print/plan.h"

#include <stdio.h>

static const float NUMBER_CLEARANCE = 1.4F;
static const float NUMBER_SHARE = 0.62F; /* of a bubble's diameter, as the size of its font */
static const float TITLE_HEIGHT = 9.5F;
static const float NAME_LINE = 37;
static const float DATE_LINE = 46.5F;
static const float INSTRUCTION_ROW = 88.5F;
static const float CELLS_TOP = 28.6F;
static const float CAPTION_ROOM = 29;

static const struct typeface TITLE = {6.4F, true};

static void draw_numbers(cairo_t *canvas, const struct plan *plan, int questions)
{
    struct typeface face = {plan->questions.diameter * NUMBER_SHARE, true};
    parts_set_grey(canvas, 0);
    for (int i = 0; i < questions; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i + 1);
        struct point at = plan_question_at(plan, i);
        at.x -= plan->questions.diameter / 2 + NUMBER_CLEARANCE;
        lettering_label(canvas, face, at, ALIGN_RIGHT, number);
    }
}

static void draw_blanks(cairo_t *canvas, const struct plan *plan, const struct design *design,
                        const struct words *words)
{
    float left = plan->heading.low.x;
    float right = plan->panel_right;
    float split = left + 0.6F * (right - left);
    parts_blank(canvas, (struct point){left, NAME_LINE}, right, words->name, design->student_name);
    parts_blank(canvas, (struct point){left, DATE_LINE}, split - 4,
                design->student != NULL ? words->student : words->class, design->student);
    parts_blank(canvas, (struct point){split, DATE_LINE}, right, words->date, NULL);
}

static void draw_heading(cairo_t *canvas, const struct plan *plan, const struct design *design)
{
    const struct words *words = design->words != NULL ? design->words : &ENGLISH_WORDS;
    struct area heading = plan->heading;
    parts_set_grey(canvas, 0);
    lettering_fit(canvas, TITLE,
                  (struct area){heading.low, {heading.high.x, heading.low.y + TITLE_HEIGHT}},
                  design->title != NULL ? design->title : "Answer sheet");
    parts_rule(canvas, (struct point){heading.low.x, heading.high.y}, heading.high);
    draw_blanks(canvas, plan, design, words);
    if (plan->digits > 0) {
        struct point corner = {plan->student.origin.x - plan->student.pitch.x / 2, CELLS_TOP};
        parts_caption(canvas, (struct point){corner.x, CELLS_TOP - 2.8F}, heading.high.x - corner.x,
                      words->student);
        parts_cells(canvas, corner, plan->student.pitch.x, plan->digits);
    }
    if (plan->versions > 0) {
        parts_caption(canvas, (struct point){heading.low.x, plan->version.origin.y - 6},
                      CAPTION_ROOM, words->version);
    }
    parts_instruction(canvas, (struct point){heading.low.x, INSTRUCTION_ROW}, plan->panel_right,
                      words);
}

void design_draw(const struct design *design, cairo_t *canvas)
{
    struct arena arena = {0};
    struct plan plan = plan_make(design);
    struct image symbol = code_symbol(design, &arena);
    cairo_save(canvas);
    cairo_new_path(canvas);
    draw_heading(canvas, &plan, design);
    parts_code(canvas, plan.code, &symbol);
    draw_numbers(canvas, &plan, design->questions);
    parts_bubbles(canvas, design_layout(design, &arena));
    cairo_restore(canvas);
    arena_free(&arena);
}
