#include "simulator/desk.h"

enum {
    GRAIN_LINES = 90,
    GRAIN_STEPS = 12,
    SIDE_STEPS = 12 /* enough for a side to follow the page's curl */
};

const char *const SURFACE_NAMES[SURFACE_COUNT] = {"dark", "grey", "wood", "light"};

struct painter {
    const struct pose *pose;
    cairo_t *canvas;
    struct dice dice;
};

struct desk desk_random(struct dice *dice)
{
    static const enum surface surfaces[] = {SURFACE_DARK, SURFACE_DARK, SURFACE_DARK, SURFACE_GREY,
                                            SURFACE_GREY, SURFACE_WOOD, SURFACE_WOOD, SURFACE_WOOD,
                                            SURFACE_WOOD, SURFACE_LIGHT};
    static const float greys[SURFACE_COUNT][2] = {
        {0.06F, 0.25F}, {0.35F, 0.62F}, {0.3F, 0.7F}, {0.8F, 0.93F}};
    struct desk desk = {.surface = DICE_PICK(dice, surfaces)};
    float grey = dice_real(dice, greys[desk.surface][0], greys[desk.surface][1]);
    float warmth = desk.surface == SURFACE_WOOD ? 0.3F : dice_near(dice, 0.06F);
    desk.colour = (struct colour){grey * (1 + 0.8F * warmth), grey, grey * (1 - warmth)};
    if (dice_chance(dice, 0.3F)) {
        desk.papers = dice_whole(dice, 0, 2);
        desk.has_pen = dice_chance(dice, 0.6F);
        desk.has_clipboard = dice_chance(dice, 0.35F);
    }
    desk.seed = dice_roll(dice);
    return desk;
}

static struct point heading(float angle)
{
    return (struct point){cosf(angle), sinf(angle)};
}

static struct frame oblong(struct point centre, struct point size, float angle)
{
    return (struct frame){centre, point_scale(heading(angle), size.x / 2),
                          point_scale(heading(angle + (float)M_PI_2), size.y / 2)};
}

static void line_to(const struct painter *painter, struct point on_desk)
{
    struct point place = pose_place(painter->pose, on_desk);
    cairo_line_to(painter->canvas, place.x, place.y);
}

static void fill(const struct painter *painter, struct frame shape, struct colour colour,
                 float opacity)
{
    static const struct point corners[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    for (int side = 0; side < 4; side++) {
        struct point along = point_subtract(corners[side + 1], corners[side]);
        for (int step = 0; step < SIDE_STEPS; step++) {
            struct point at = point_step(corners[side], along, (float)step / SIDE_STEPS);
            line_to(painter, frame_at(&shape, at.x, at.y));
        }
    }
    cairo_set_source_rgba(painter->canvas, colour.red, colour.green, colour.blue, opacity);
    cairo_fill(painter->canvas);
}

static void cast_shadow(const struct painter *painter, struct frame shape)
{
    shape.centre = point_add(shape.centre, (struct point){0.5F, 0.7F});
    fill(painter, shape, (struct colour){0}, 0.25F);
}

static void draw_grain(struct painter *painter)
{
    struct dice *dice = &painter->dice;
    struct frame plank = {{0.5F, POSE_FRAME_HEIGHT / 2}, {0, 0}, {0, 0}};
    plank = oblong(plank.centre, (struct point){1.3F, 1.3F}, dice_real(dice, 0, (float)M_PI));
    for (int line = 0; line < GRAIN_LINES; line++) {
        float y = dice_real(dice, -1, 1);
        for (int step = 0; step <= GRAIN_STEPS; step++) {
            float x = 2 * (float)step / GRAIN_STEPS - 1;
            struct point place = frame_at(&plank, x, y + 0.02F * sinf(4 * x + 7 * y));
            cairo_line_to(painter->canvas, place.x, place.y);
        }
        cairo_set_line_width(painter->canvas, dice_real(dice, 0.001F, 0.009F));
        cairo_set_source_rgba(painter->canvas, 0.2, 0.1, 0.03, dice_real(dice, 0.05F, 0.3F));
        cairo_stroke(painter->canvas);
    }
}

/* A place `gap` beyond one of the page's sides, and the direction of that side. */
static struct point beside_page(struct painter *painter, float gap, float *angle)
{
    struct point paper = painter->pose->paper;
    int side = dice_whole(&painter->dice, 0, 3);
    struct point out = heading((float)side * (float)M_PI_2);
    *angle = (float)(side + 1) * (float)M_PI_2;
    struct point place =
        point_step(point_scale(paper, 0.5F), out, fabsf(point_dot(out, paper)) / 2 + gap);
    return point_step(place, heading(*angle), dice_real(&painter->dice, -80, 80));
}

static void draw_other_paper(struct painter *painter)
{
    struct dice *dice = &painter->dice;
    float angle = 0;
    struct point centre = beside_page(painter, dice_real(dice, 80, 170), &angle);
    angle += dice_near(dice, 0.4F);
    struct frame sheet = oblong(centre, (struct point){297, 210}, angle);
    float grey = dice_real(dice, 0.88F, 1);
    cast_shadow(painter, sheet);
    fill(painter, sheet, (struct colour){grey, grey, grey}, 1);
    for (int line = -14; line <= 14; line++) {
        for (int word = -4; word <= 4; word++) {
            struct point at = frame_at(&sheet, (float)line / 17, (float)word / 5.5F);
            struct point size = {1.8F, dice_real(dice, 9, 17)};
            fill(painter, oblong(at, size, angle), (struct colour){0}, 0.5F);
        }
    }
}

static void draw_clipboard(const struct painter *painter)
{
    struct point paper = painter->pose->paper;
    struct frame board = oblong((struct point){paper.x / 2, paper.y / 2 - 8},
                                point_add(paper, (struct point){22, 40}), 0.015F);
    cast_shadow(painter, board);
    fill(painter, board, (struct colour){0.55F, 0.4F, 0.26F}, 1);
    struct frame clip = oblong((struct point){paper.x / 2, -10}, (struct point){95, 22}, 0.015F);
    cast_shadow(painter, clip);
    fill(painter, clip, (struct colour){0.8F, 0.82F, 0.85F}, 1);
}

static void draw_pen(struct painter *painter)
{
    float angle = 0;
    struct point centre = beside_page(painter, dice_real(&painter->dice, 8, 35), &angle);
    angle += dice_near(&painter->dice, 0.3F);
    struct frame pen = oblong(centre, (struct point){140, 9}, angle);
    cast_shadow(painter, pen);
    fill(painter, pen, (struct colour){0.9F, 0.9F, 0.85F}, 1);
    fill(painter, oblong(frame_at(&pen, 0.7F, 0), (struct point){48, 11}, angle),
         (struct colour){0.1F, 0.15F, 0.55F}, 1);
}

static struct frame page_of(const struct pose *pose)
{
    return oblong(point_scale(pose->paper, 0.5F), pose->paper, 0);
}

void desk_draw(const struct desk *desk, const struct pose *pose, cairo_t *canvas)
{
    struct pose level = *pose;
    level.curl = (struct curl){0};
    struct painter painter = {&level, canvas, {desk->seed}};
    cairo_set_antialias(canvas, CAIRO_ANTIALIAS_FAST);
    cairo_set_source_rgb(canvas, desk->colour.red, desk->colour.green, desk->colour.blue);
    cairo_paint(canvas);
    if (desk->surface == SURFACE_WOOD) {
        draw_grain(&painter);
    }
    for (int i = 0; i < desk->papers; i++) {
        draw_other_paper(&painter);
    }
    if (desk->has_clipboard) {
        draw_clipboard(&painter);
    }
    if (desk->has_pen) {
        draw_pen(&painter);
    }
    cast_shadow(&painter, page_of(pose));
}

void desk_draw_page(struct colour colour, const struct pose *pose, cairo_t *canvas)
{
    fill(&(struct painter){.pose = pose, .canvas = canvas}, page_of(pose), colour, 1);
}
