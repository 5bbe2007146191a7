#include "locate/stance.h"

#include "layout/labels.h"

struct stance stance_of(const struct image *image, const struct grid *grid, int turns)
{
    struct point across = grid->specimen.patch->across;
    struct point along = grid->specimen.patch->down;
    struct point right =
        point_add(point_scale(across, (float)grid->columns),
                  point_scale((struct point){along.y, -along.x}, (float)grid->rows));
    struct point size = image_size(image);
    struct stance stance = {
        turns, point_scale(right, 1 / point_length(right)), {0, 0}, point_scale(size, 0.5F), size};
    for (int turn = 0; turn < turns % TURNS; turn++) {
        stance.right = (struct point){stance.right.y, -stance.right.x};
        stance.page = (struct point){stance.page.y, stance.page.x};
    }
    stance.down = (struct point){-stance.right.y, stance.right.x};
    if (turns >= TURNS) {
        stance = (struct stance){turns, stance.down, stance.right, stance.middle,
                                 point_swapped(stance.page)};
    }
    return stance;
}

static struct point turned(const struct stance *stance, struct point step)
{
    return (struct point){point_dot(step, stance->right), point_dot(step, stance->down)};
}

struct point stance_place(const struct stance *stance, struct point place)
{
    return point_step(turned(stance, point_subtract(place, stance->middle)), stance->page, 0.5F);
}

const struct sighting *stance_cell(const struct grid *grid, int turns, size_t group, size_t option)
{
    int down = (int)(turns < TURNS ? group : option);
    int across = (int)(turns < TURNS ? option : group);
    switch (turns % TURNS) {
    case 0:
        return grid_cell(grid, across, down);
    case 1:
        return grid_cell(grid, down, grid->rows - 1 - across);
    case 2:
        return grid_cell(grid, grid->columns - 1 - across, grid->rows - 1 - down);
    default:
        return grid_cell(grid, grid->columns - 1 - down, across);
    }
}

struct block stance_block(const struct grid *grid, const struct stance *stance)
{
    bool sideways = stance_is_sideways(stance);
    const struct specimen *specimen = &grid->specimen;
    struct point size = {2 * point_length(specimen->frame.right),
                         2 * point_length(specimen->frame.down)};
    struct point pitch = {point_length(specimen->patch->across),
                          point_length(specimen->patch->down)};
    struct block block = {
        .group_count = (size_t)(sideways ? grid->columns : grid->rows),
        .option_count = (size_t)(sideways ? grid->rows : grid->columns),
        .labels = LETTER_LABELS,
        .option_step = {sideways ? pitch.y : pitch.x, 0},
        .group_step = {0, sideways ? pitch.x : pitch.y},
        .size = sideways ? (struct point){size.y, size.x} : size,
        .shape = specimen->outline.shape,
    };
    struct point middle = {((float)block.option_count - 1) / 2, ((float)block.group_count - 1) / 2};
    struct point mean = {0, 0};
    struct point by_option = {0, 0};
    struct point by_group = {0, 0};
    struct point spread = {0, 0};
    for (size_t group = 0; group < block.group_count; group++) {
        for (size_t option = 0; option < block.option_count; option++) {
            struct point place =
                stance_place(stance, stance_cell(grid, stance->turns, group, option)->centre);
            struct point cell = {(float)option - middle.x, (float)group - middle.y};
            mean = point_step(mean, place, 1 / (float)block_box_count(&block));
            by_option = point_step(by_option, place, cell.x);
            by_group = point_step(by_group, place, cell.y);
            spread = point_add(spread, (struct point){cell.x * cell.x, cell.y * cell.y});
        }
    }
    block.option_step = spread.x > 0 ? point_scale(by_option, 1 / spread.x) : block.option_step;
    block.group_step = spread.y > 0 ? point_scale(by_group, 1 / spread.y) : block.group_step;
    block.origin =
        point_step(point_step(mean, block.option_step, -middle.x), block.group_step, -middle.y);
    return block;
}

struct frame stance_frame(const struct stance *stance, const struct block *block,
                          struct point centre)
{
    return (struct frame){centre, point_scale(stance->right, block->size.x / 2),
                          point_scale(stance->down, block->size.y / 2)};
}
