#include "layout/check.h"

#include "base/order.h"
#include "lib/arena.h"

#include <stdlib.h>

static const float SHORTEST_PAGE = 0.1F; /* in any unit, even metres */
static const float LONGEST_SHAPE = 20;   /* of a page: its longer side over its shorter */
static const float OVERHANG = 0.05F;     /* of the page; a scan may be cropped or askew */
/* Of a box's size, between centres. Circles that touch at a slant are 0.71 apart each way. */
static const float CLOSEST = 0.7F;
static const float FLATTEST = 0.5F; /* the sine of the angle between a rough grid's steps */

struct box {
    struct area core; /* which no other's may reach into */
    size_t block;
};

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

bool layout_is_on_page(struct point place, struct point page)
{
    return is_within(place.x / page.x, -OVERHANG, 1 + OVERHANG) &&
           is_within(place.y / page.y, -OVERHANG, 1 + OVERHANG);
}

static bool check_step(const struct layout *layout, size_t index, const char *key,
                       struct point step, struct error *error)
{
    struct point size = layout->blocks[index].size;
    if (fabsf(step.x) < CLOSEST * size.x && fabsf(step.y) < CLOSEST * size.y) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "block %zu: \"%s\" is smaller than \"size\", so the boxes overlap",
                            index + 1, key);
    }
    return (fabsf(step.x) <= layout->page.x && fabsf(step.y) <= layout->page.y) ||
           error_status(error, GRADERD_BAD_OPTIONS, "block %zu: \"%s\" is larger than the page",
                        index + 1, key);
}

/* A rough layout's sizes say little, so its boxes may overlap. They must still make a grid. */
static bool check_rough_steps(const struct layout *layout, size_t index, struct error *error)
{
    const struct block *block = &layout->blocks[index];
    float side = greater(layout->page.x, layout->page.y);
    float option = point_length(block->option_step);
    float group = point_length(block->group_step);
    return (is_within(option, side * LAYOUT_SMALLEST_BOX, side) &&
            is_within(group, side * LAYOUT_SMALLEST_BOX, side) &&
            fabsf(point_cross(block->option_step, block->group_step)) >=
                FLATTEST * option * group) ||
           error_status(error, GRADERD_BAD_OPTIONS,
                        "block %zu: \"option_step\" and \"step\" must run different ways, and each "
                        "be from %g to %g long",
                        index + 1, (double)(side * LAYOUT_SMALLEST_BOX), (double)side);
}

static bool check_block(const struct layout *layout, size_t index, struct error *error)
{
    const struct block *block = &layout->blocks[index];
    float side = greater(layout->page.x, layout->page.y);
    if (!is_within(block->size.x, side * LAYOUT_SMALLEST_BOX, side * LAYOUT_LARGEST_BOX) ||
        !is_within(block->size.y, side * LAYOUT_SMALLEST_BOX, side * LAYOUT_LARGEST_BOX)) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "block %zu: \"size\" must be from %g to %g each way, in the unit of "
                            "\"page\"",
                            index + 1, (double)(side * LAYOUT_SMALLEST_BOX),
                            (double)(side * LAYOUT_LARGEST_BOX));
    }
    bool has_sound_steps =
        layout->anchor != ANCHOR_NONE
            ? check_rough_steps(layout, index, error)
            : check_step(layout, index, "option_step", block->option_step, error) &&
                  check_step(layout, index, "step", block->group_step, error);
    if (!has_sound_steps) {
        return false;
    }
    const struct {
        const char *key;
        struct point place;
    } corners[] = {
        {"origin", block->origin},
        {"option_step", block_box_at(block, block->option_count - 1)},
        {"step", block_at(block, (float)block->group_count - 1, 0)},
        {"step", block_last(block)},
    };
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (!layout_is_on_page(corners[i].place, layout->page)) {
            return error_status(error, GRADERD_BAD_OPTIONS,
                                "block %zu: \"%s\" puts a box at [%g, %g], which is off the page",
                                index + 1, corners[i].key, (double)corners[i].place.x,
                                (double)corners[i].place.y);
        }
    }
    return true;
}

static int compare_left_sides(const void *left, const void *right)
{
    const struct box *a = left;
    const struct box *b = right;
    return ORDER_OF(a->core.low.x, b->core.low.x);
}

static struct box *list_boxes(const struct layout *layout, struct arena *arena)
{
    struct box *boxes = ARENA_NEW(arena, struct box, layout_box_count(layout));
    struct box *next = boxes;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t box = 0; box < block_box_count(block); box++) {
            struct point centre = block_box_at(block, box);
            *next++ = (struct box){
                area_grown((struct area){centre, centre}, block->size, CLOSEST / 2), i};
        }
    }
    return boxes;
}

static bool refuse_overlap(const struct box *a, const struct box *b, struct error *error)
{
    size_t earlier = a->block < b->block ? a->block : b->block;
    size_t later = a->block < b->block ? b->block : a->block;
    struct point place = area_centre(a->core);
    return error_status(error, GRADERD_BAD_OPTIONS,
                        "block %zu: a box overlaps one of block %zu at [%g, %g]; check \"origin\" "
                        "and the steps",
                        later + 1, earlier + 1, (double)place.x, (double)place.y);
}

static bool check_overlaps(struct box *boxes, size_t count, struct error *error)
{
    qsort(boxes, count, sizeof *boxes, compare_left_sides);
    for (size_t i = 0; i < count; i++) {
        const struct area *core = &boxes[i].core;
        for (size_t j = i + 1; j < count && boxes[j].core.low.x < core->high.x; j++) {
            if (boxes[j].core.low.y < core->high.y && core->low.y < boxes[j].core.high.y) {
                return refuse_overlap(&boxes[i], &boxes[j], error);
            }
        }
    }
    return true;
}

bool layout_check_page(struct point page, const char *key, struct error *error)
{
    if (!(lesser(page.x, page.y) >= SHORTEST_PAGE) ||
        !is_within(page.x / page.y, 1 / LONGEST_SHAPE, LONGEST_SHAPE)) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "\"%s\" must have sides of at least %g, and neither over %g times the "
                            "other",
                            key, (double)SHORTEST_PAGE, (double)LONGEST_SHAPE);
    }
    return true;
}

static bool check_name_area(const struct layout *layout, struct error *error)
{
    struct point page = layout->page;
    struct area name = layout->name_area;
    return !layout_has_name_area(layout) ||
           (layout_is_on_page(name.low, page) && layout_is_on_page(name.high, page)) ||
           error_status(error, GRADERD_BAD_OPTIONS, "\"name_area\" is off the page");
}

bool layout_check(const struct layout *layout, struct error *error)
{
    size_t box_count = layout_box_count(layout);
    if (box_count > LAYOUT_BOX_LIMIT || layout->block_count > LAYOUT_BLOCK_LIMIT) {
        return error_status(error, GRADERD_BAD_OPTIONS,
                            "\"blocks\" passes the limit of %d boxes in %d blocks",
                            LAYOUT_BOX_LIMIT, LAYOUT_BLOCK_LIMIT);
    }
    if (!layout_check_page(layout->page, "page", error) || !check_name_area(layout, error)) {
        return false;
    }
    bool has_questions = false;
    for (size_t i = 0; i < layout->block_count; i++) {
        if (!check_block(layout, i, error)) {
            return false;
        }
        has_questions |= layout->blocks[i].role == ROLE_QUESTIONS;
    }
    if (!has_questions) {
        return error_status(error, GRADERD_BAD_OPTIONS, "\"blocks\" has no questions");
    }
    if (layout->anchor != ANCHOR_NONE) {
        return true;
    }
    struct arena scratch = {0};
    bool is_clear = check_overlaps(list_boxes(layout, &scratch), box_count, error);
    arena_free(&scratch);
    return is_clear;
}
