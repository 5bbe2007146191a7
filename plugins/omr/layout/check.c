#include "layout/check.h"

#include "base/arena.h"

#include <stdlib.h>

static const float SHORTEST_PAGE = 0.1F;     /* in any unit, even metres */
static const float LONGEST_SHAPE = 20;       /* of a page: its longer side over its shorter */
static const float SMALLEST_BOX = 1 / 500.F; /* of the page's longer side: 0.6 mm on A4 */
static const float LARGEST_BOX = 1 / 4.F;
static const float OVERHANG = 0.05F; /* of the page; a scan may be cropped or askew */
/* Of a box's size, between centres. Circles that touch at a slant are 0.71 apart each way. */
static const float CLOSEST = 0.7F;

struct box {
    struct area core; /* which no other's may reach into */
    size_t block;
};

static bool is_within(float value, float low, float high)
{
    return value >= low && value <= high;
}

static bool is_on_page(struct point place, struct point page)
{
    return is_within(place.x / page.x, -OVERHANG, 1 + OVERHANG) &&
           is_within(place.y / page.y, -OVERHANG, 1 + OVERHANG);
}

static bool check_step(const struct layout *layout, size_t index, const char *key,
                       struct point step, struct problem *problem)
{
    struct point size = layout->blocks[index].size;
    if (fabsf(step.x) < CLOSEST * size.x && fabsf(step.y) < CLOSEST * size.y) {
        return problem_set(problem, GRADERD_BAD_OPTIONS,
                           "block %zu: \"%s\" is smaller than \"size\", so the boxes overlap",
                           index + 1, key);
    }
    return (fabsf(step.x) <= layout->page.x && fabsf(step.y) <= layout->page.y) ||
           problem_set(problem, GRADERD_BAD_OPTIONS, "block %zu: \"%s\" is larger than the page",
                       index + 1, key);
}

static bool check_block(const struct layout *layout, size_t index, struct problem *problem)
{
    const struct block *block = &layout->blocks[index];
    float side = greater(layout->page.x, layout->page.y);
    if (!is_within(block->size.x / side, SMALLEST_BOX, LARGEST_BOX) ||
        !is_within(block->size.y / side, SMALLEST_BOX, LARGEST_BOX)) {
        return problem_set(problem, GRADERD_BAD_OPTIONS,
                           "block %zu: \"size\" must be from %g to %g each way, in the unit of "
                           "\"page\"",
                           index + 1, (double)(side * SMALLEST_BOX), (double)(side * LARGEST_BOX));
    }
    if (!check_step(layout, index, "option_step", block->option_step, problem) ||
        !check_step(layout, index, "step", block->group_step, problem)) {
        return false;
    }
    float last_group = (float)block->group_count - 1;
    float last_option = (float)block->option_count - 1;
    const struct {
        const char *key;
        struct point place;
    } corners[] = {
        {"origin", block->origin},
        {"option_step", block_at(block, 0, last_option)},
        {"step", block_at(block, last_group, 0)},
        {"step", block_at(block, last_group, last_option)},
    };
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (!is_on_page(corners[i].place, layout->page)) {
            return problem_set(problem, GRADERD_BAD_OPTIONS,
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
    return (a->core.low.x > b->core.low.x) - (a->core.low.x < b->core.low.x);
}

static struct box *list_boxes(const struct layout *layout, struct arena *arena)
{
    struct box *boxes = ARENA_NEW(arena, struct box, layout_box_count(layout));
    struct box *next = boxes;
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        for (size_t group = 0; group < block->group_count; group++) {
            for (size_t option = 0; option < block->option_count; option++) {
                struct point centre = block_at(block, (float)group, (float)option);
                *next++ = (struct box){{point_step(centre, block->size, -CLOSEST / 2),
                                        point_step(centre, block->size, CLOSEST / 2)},
                                       i};
            }
        }
    }
    return boxes;
}

static bool refuse_overlap(const struct box *a, const struct box *b, struct problem *problem)
{
    size_t earlier = a->block < b->block ? a->block : b->block;
    size_t later = a->block < b->block ? b->block : a->block;
    struct point place = area_centre(a->core);
    return problem_set(problem, GRADERD_BAD_OPTIONS,
                       "block %zu: a box overlaps one of block %zu at [%g, %g]; check \"origin\" "
                       "and the steps",
                       later + 1, earlier + 1, (double)place.x, (double)place.y);
}

static bool check_overlaps(struct box *boxes, size_t count, struct problem *problem)
{
    qsort(boxes, count, sizeof *boxes, compare_left_sides);
    for (size_t i = 0; i < count; i++) {
        const struct area *core = &boxes[i].core;
        for (size_t j = i + 1; j < count && boxes[j].core.low.x < core->high.x; j++) {
            if (boxes[j].core.low.y < core->high.y && core->low.y < boxes[j].core.high.y) {
                return refuse_overlap(&boxes[i], &boxes[j], problem);
            }
        }
    }
    return true;
}

static bool check_page(const struct layout *layout, struct problem *problem)
{
    struct point page = layout->page;
    if (!(lesser(page.x, page.y) >= SHORTEST_PAGE) ||
        !is_within(page.x / page.y, 1 / LONGEST_SHAPE, LONGEST_SHAPE)) {
        return problem_set(problem, GRADERD_BAD_OPTIONS,
                           "\"page\" must have sides of at least %g, and neither over %g times the "
                           "other",
                           (double)SHORTEST_PAGE, (double)LONGEST_SHAPE);
    }
    struct area name = layout->name_area;
    return !layout_has_name_area(layout) ||
           (is_on_page(name.low, page) && is_on_page(name.high, page)) ||
           problem_set(problem, GRADERD_BAD_OPTIONS, "\"name_area\" is off the page");
}

bool layout_check(const struct layout *layout, struct problem *problem)
{
    size_t box_count = layout_box_count(layout);
    if (box_count > LAYOUT_BOX_LIMIT || layout->block_count > LAYOUT_BLOCK_LIMIT) {
        return problem_set(problem, GRADERD_BAD_OPTIONS,
                           "\"blocks\" passes the limit of %d boxes in %d blocks", LAYOUT_BOX_LIMIT,
                           LAYOUT_BLOCK_LIMIT);
    }
    if (!check_page(layout, problem)) {
        return false;
    }
    bool has_questions = false;
    for (size_t i = 0; i < layout->block_count; i++) {
        if (!check_block(layout, i, problem)) {
            return false;
        }
        has_questions |= layout->blocks[i].role == ROLE_QUESTIONS;
    }
    if (!has_questions) {
        return problem_set(problem, GRADERD_BAD_OPTIONS, "\"blocks\" has no questions");
    }
    struct arena scratch = {0};
    bool is_clear = check_overlaps(list_boxes(layout, &scratch), box_count, problem);
    arena_free(&scratch);
    return is_clear;
}
