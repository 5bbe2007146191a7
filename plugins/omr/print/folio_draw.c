#include "print/folio_draw.h"

#include "lib/tables/plaintext.h"
#include "print/lettering.h"
#include "print/parts.h"

#include <string.h>

static const double RULING_GREY = 0.75;
static const float CLEARANCE = 5; /* between the code or a grid and any words */
static const float NUMBER_ROOM = 11.6F;

static const struct typeface TITLE = {5, true};
static const struct typeface OWNER = {4.6F, false};
static const struct typeface NUMBER = {3.2F, true};

/* It looks as a QR code's corner does, and is found in the same way. */
static void draw_anchor(cairo_t *canvas, struct point centre)
{
    cairo_save(canvas);
    cairo_set_fill_rule(canvas, CAIRO_FILL_RULE_EVEN_ODD);
    for (int modules = 7; modules >= 3; modules -= 2) {
        float side = FOLIO_ANCHOR_SIDE * (float)modules / 7;
        cairo_rectangle(canvas, centre.x - side / 2, centre.y - side / 2, side, side);
    }
    cairo_fill(canvas);
    cairo_restore(canvas);
}

static void draw_frame(cairo_t *canvas, struct area area, int lines)
{
    area.low.y += FOLIO_LABEL_HEIGHT;
    parts_set_grey(canvas, RULING_GREY);
    for (int i = 1; i < lines; i++) {
        float y = area.low.y + (float)i * FOLIO_LINE_PITCH;
        parts_rule(canvas, (struct point){area.low.x + 2, y}, (struct point){area.high.x - 2, y});
    }
    parts_set_grey(canvas, 0);
    cairo_set_line_width(canvas, 0.3);
    cairo_rectangle(canvas, area.low.x, area.low.y, area_size(area).x, area_size(area).y);
    cairo_stroke(canvas);
}

static void draw_question(cairo_t *canvas, const struct folio_question *question, struct area area)
{
    const char *id = question->id;
    const char *number = id + (id[0] == 'q' && plaintext_is_digits(id + 1));
    float width = area_size(area).x;
    parts_set_grey(canvas, 0);
    if (question->kind == QUESTION_CHOICE) {
        lettering_line(canvas, NUMBER,
                       (struct point){area.low.x + NUMBER_ROOM, area_centre(area).y}, -NUMBER_ROOM,
                       number);
        return;
    }
    lettering_line(canvas, NUMBER, (struct point){area.low.x, area.low.y + FOLIO_LABEL_HEIGHT / 2},
                   width, number);
    if (question->kind == QUESTION_NUMBER) {
        parts_cells(canvas, (struct point){area.low.x, area.low.y + FOLIO_LABEL_HEIGHT + 1},
                    width / (float)(question->size + 1), question->size + 1);
    } else {
        draw_frame(canvas, area, question->size);
    }
}

static void draw_identity(cairo_t *canvas, const struct folio *folio, const struct folio_plan *plan,
                          const struct words *words)
{
    struct area body = plan->body;
    float right = body.high.x;
    for (size_t i = 0; i < plan->layout.block_count && plan->layout.blocks[i].role == ROLE_FIELD;
         i++) {
        const struct block *block = &plan->layout.blocks[i];
        if (strcmp(block->names[0], FIELD_VERSION) == 0) {
            parts_caption(canvas, (struct point){body.low.x, block->origin.y - 6}, 60,
                          words->version);
            continue;
        }
        float left = block->origin.x - block->group_step.x / 2;
        parts_caption(canvas, (struct point){left, body.low.y + FOLIO_LABEL_HEIGHT / 2},
                      body.high.x - left, words->student);
        parts_cells(canvas, (struct point){left, body.low.y + FOLIO_LABEL_HEIGHT + 1},
                    block->group_step.x, folio->digits);
        right = left - 2 * CLEARANCE;
    }
    if (!folio->is_named) {
        float split = body.low.x + 0.6F * (right - body.low.x);
        parts_blank(canvas, (struct point){body.low.x, body.low.y + 12}, right, words->name, NULL);
        parts_blank(canvas, (struct point){body.low.x, body.low.y + 23}, split - 4, words->class,
                    NULL);
        parts_blank(canvas, (struct point){split, body.low.y + 23}, right, words->date, NULL);
    }
}

void folio_draw_body(const struct folio *folio, const struct words *words, cairo_t *canvas)
{
    struct arena arena = {0};
    struct folio_plan plan = folio_plan(folio, &arena);
    struct area code = plan.code;
    float left = plan.body.low.x;
    cairo_new_path(canvas);
    parts_set_grey(canvas, 0);
    for (size_t i = 0; i < FOLIO_ANCHORS; i++) {
        draw_anchor(canvas, plan.anchors[i]);
    }
    lettering_fit(canvas, TITLE,
                  (struct area){{left, code.low.y}, {code.low.x - CLEARANCE, code.low.y + 13}},
                  folio->title);
    const char *page = arena_format(&arena, "%s %d / %d", words->page, folio->number, folio->count);
    if (*folio->version != '\0' && !folio->offers_versions) {
        page = arena_format(&arena, "%s  ·  %s %s", page, words->version, folio->version);
    }
    parts_caption(canvas, (struct point){left, code.low.y + 18}, code.low.x - CLEARANCE - left,
                  page);
    if (plan.layout.block_count > 0) {
        parts_instruction(canvas, (struct point){left, plan.body.high.y + 4}, plan.body.high.x,
                          words);
    }
    if (folio->number == 1) {
        draw_identity(canvas, folio, &plan, words);
    }
    for (size_t i = 0; !folio->is_stamped && i < folio->question_count; i++) {
        draw_question(canvas, &folio->questions[i], plan.areas[i]);
    }
    parts_bubbles(canvas, &plan.layout);
    arena_free(&arena);
}

void folio_draw_heading(const struct folio *folio, const char *name, const struct words *words,
                        cairo_t *canvas)
{
    struct arena arena = {0};
    struct folio_plan plan = folio_plan(&(struct folio){.paper = folio->paper}, &arena);
    struct image symbol = folio_symbol(folio, &arena);
    struct area owner = {{plan.code.high.x + CLEARANCE, plan.code.low.y},
                         {plan.body.high.x, plan.code.low.y + 13}};
    cairo_new_path(canvas);
    parts_code(canvas, plan.code, &symbol);
    lettering_fit(canvas, OWNER, owner, name);
    if (*folio->copy != '\0') {
        parts_caption(canvas, (struct point){owner.low.x, owner.low.y + 18}, area_size(owner).x,
                      arena_format(&arena, "%s %s", folio->is_named ? words->student : words->copy,
                                   folio->copy));
    }
    arena_free(&arena);
}
