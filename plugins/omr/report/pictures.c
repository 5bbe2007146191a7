#include "report/pictures.h"

#include "report/canvas.h"

#include <string.h>

enum {
    SHEET_QUALITY = 70, /* small print is still legible */
    CROP_QUALITY = 85   /* the grain of an erasure survives */
};

/* Lengths in pixels. */
static const float SHEET_WIDTH = 528;    /* of the shorter side; 64 to the inch on A4 */
static const float NUMBERED_WIDTH = 960; /* where its printed numbers must be checked */
static const float WRITTEN_WIDTH = 800;  /* where it is handed back with handwriting on it */
static const float STUDENT_WIDTH = 720;  /* of the whole page, where handwriting is easy to read */
static const float CROP_BOX_SIDE = 40;   /* more than a 200 dpi scan has, so nothing is lost */
static const float LONGEST_SIDE = 1600;  /* of any picture, whatever shape the layout has */
static const float READ_LINE = 2;
static const float DOUBT_LINE = 3;

static const struct point WRITING_MARGIN = {6, 4}; /* millimetres */

/* Lengths in boxes. */
static const float NUMBER_ROOM = 2.5F; /* before the first box, for up to three digits */
static const float CROP_MARGIN = 0.8F; /* shows a stroke that comes from outside */
static const float DOUBT_MARGIN = 0.2F;

static const struct colour GREEN = {113, 100, 47};
static const struct colour BLUE = {50, 225, 95};
static const struct colour ORANGE = {140, 49, 198};
static const struct colour PALE_ORANGE = {220, 92, 152};

static struct area joined(struct area a, struct area b)
{
    return area_including(area_including(a, b.low), b.high);
}

/* Where a box is in the layout. It follows the box's exact place, which the warp only nears. */
static struct area area_of_box(const struct placement *placement, size_t number,
                               const struct block **owner)
{
    const struct block *block = placement->layout->blocks;
    size_t index = number;
    for (; index >= block_box_count(block); block++) {
        index -= block_box_count(block);
    }
    struct point centre = block_box_at(block, index);
    struct point half = point_scale(block->size, 0.5F);

    struct frame near = warp_frame(&placement->warp, centre, block->size);
    struct point miss = frame_undo(&near, placement->boxes[number].centre);
    centre.x += half.x * clamp(miss.x, -1, 1);
    centre.y += half.y * clamp(miss.y, -1, 1);
    *owner = block;
    return (struct area){point_subtract(centre, half), point_add(centre, half)};
}

/* An answer's boxes in the layout. */
struct extent {
    struct area area;
    float box_side;
    bool runs_down;
};

static struct extent extent_of(const struct reading *reading, const struct answer *answer)
{
    struct extent extent = {.area = area_nothing()};
    for (size_t i = 0; i < answer->box_count; i++) {
        const struct block *block = NULL;
        extent.area =
            joined(extent.area, area_of_box(&reading->placement, answer->boxes[i], &block));
        extent.box_side = (block->size.x + block->size.y) / 2;
        extent.runs_down = block_runs_down(block);
    }
    return extent;
}

static struct area with_margin(struct extent extent, float boxes)
{
    return area_grown(extent.area, (struct point){extent.box_side, extent.box_side}, boxes);
}

/* With the number that is printed before the boxes, or the digits that are written there. */
static struct area surroundings(struct extent extent)
{
    struct area area = with_margin(extent, CROP_MARGIN);
    *(extent.runs_down ? &area.low.y : &area.low.x) -= NUMBER_ROOM * extent.box_side;
    return area;
}

static struct canvas straighten(const struct image *image, const struct reading *reading,
                                struct area area, float zoom, struct arena *arena)
{
    struct point size = area_size(area);
    return canvas_new(image, &reading->placement.warp, area,
                      lesser(zoom, LONGEST_SIDE / greater(size.x, size.y)), arena);
}

/* A doubt has a heavy frame as well as a colour, so that it shows in grey too. */
static void draw_answer(struct canvas *canvas, const struct reading *reading,
                        const struct answer *answer)
{
    if (answer->doubt && answer->box_count > 0) {
        struct area area = with_margin(extent_of(reading, answer), DOUBT_MARGIN);
        canvas_highlight(canvas, area, PALE_ORANGE);
        canvas_ring(canvas, area, 0, DOUBT_LINE, ORANGE);
    }
    for (size_t i = 0; i < answer->box_count; i++) {
        if (mark_is_filled(reading->marks[answer->boxes[i]])) {
            const struct block *block = NULL;
            struct area area = area_of_box(&reading->placement, answer->boxes[i], &block);
            canvas_ring(canvas, area, block->shape == SHAPE_ELLIPSE ? 1 : 0, READ_LINE, GREEN);
        }
    }
}

/* The id that a question was given, after its last box, so that the printed one still shows. */
static void draw_number(struct canvas *canvas, const struct reading *reading,
                        const struct answer *answer)
{
    struct extent extent = extent_of(reading, answer);
    struct point place = {extent.area.high.x + extent.box_side * DOUBT_MARGIN,
                          (extent.area.low.y + extent.area.high.y) / 2};
    canvas_write_digits(canvas, place, answer->name, BLUE);
}

static float shorter_side(const struct layout *layout)
{
    return lesser(layout->page.x, layout->page.y);
}

struct graderd_bytes picture_of_sheet(const struct image *image, const struct reading *reading,
                                      struct arena *arena)
{
    const struct layout *layout = reading->placement.layout;
    struct canvas canvas = straighten(image, reading, (struct area){{0, 0}, layout->page},
                                      (reading->is_unproven     ? NUMBERED_WIDTH
                                       : reading->folio != NULL ? WRITTEN_WIDTH
                                                                : SHEET_WIDTH) /
                                          shorter_side(layout),
                                      arena);
    if (reading->placement.box_count > 0) {
        canvas_add_colour(&canvas, arena);
    }
    for (size_t i = 0; i < reading->question_count; i++) {
        draw_answer(&canvas, reading, &reading->questions[i]);
        if (reading->is_unproven) {
            draw_number(&canvas, reading, &reading->questions[i]);
        }
    }
    for (size_t i = 0; i < reading->field_count; i++) {
        draw_answer(&canvas, reading, &reading->fields[i]);
    }
    return planes_compress(&canvas.planes, SHEET_QUALITY, arena);
}

struct graderd_bytes picture_of_answer(const struct image *image, const struct reading *reading,
                                       const struct answer *answer, struct arena *arena)
{
    struct extent extent = extent_of(reading, answer);
    struct canvas canvas =
        straighten(image, reading, surroundings(extent), CROP_BOX_SIDE / extent.box_side, arena);
    return planes_compress(&canvas.planes, CROP_QUALITY, arena);
}

/* At least a tenth of the page, for a form whose questions start at its top. */
static struct area above_questions(const struct layout *layout)
{
    float bottom = layout->page.y;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        if (block->role == ROLE_QUESTIONS) {
            bottom = lesser(bottom, block->origin.y - block->size.y);
        }
    }
    return (struct area){{0, 0}, {layout->page.x, greater(bottom, layout->page.y / 10)}};
}

struct graderd_bytes picture_of_student(const struct image *image, const struct reading *reading,
                                        struct arena *arena)
{
    const struct layout *layout = reading->placement.layout;
    struct area area = layout_has_name_area(layout) ? layout->name_area : above_questions(layout);
    for (size_t i = 0; i < reading->field_count; i++) {
        const struct answer *field = &reading->fields[i];
        if (field->box_count > 0 && strcmp(field->name, FIELD_STUDENT) == 0) {
            area = joined(area, surroundings(extent_of(reading, field)));
        }
    }
    struct canvas canvas =
        straighten(image, reading, area, STUDENT_WIDTH / shorter_side(layout), arena);
    return planes_compress(&canvas.planes, SHEET_QUALITY, arena);
}

struct graderd_bytes picture_of_writing(const struct reading *reading, struct area area,
                                        struct arena *arena)
{
    struct canvas canvas = canvas_new(reading->sharp, &reading->sharp_warp,
                                      area_grown(area, WRITING_MARGIN, 1), WRITING_ZOOM, arena);
    return planes_compress(&canvas.planes, SHEET_QUALITY, arena);
}

struct graderd_bytes picture_of_page(const struct image *image, struct arena *arena)
{
    struct point size = image_size(image);
    struct warp same = {.inverse_reach = 1, .terms = {{0, 0}, {1, 0}, {0, 1}}};
    float zoom = lesser(
        lesser(NUMBERED_WIDTH / lesser(size.x, size.y), LONGEST_SIDE / greater(size.x, size.y)), 1);
    struct canvas canvas = canvas_new(image, &same, (struct area){{0, 0}, size}, zoom, arena);
    return planes_compress(&canvas.planes, SHEET_QUALITY, arena);
}
