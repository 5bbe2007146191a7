#include "locate/regularity.h"

#include "layout/labels.h"
#include "locate/upright.h"

static const float NEAR_NUMBER = 0.75F; /* a score; nearer than the column before could be */
static const float WIDEST_PITCH = 3.9F; /* in box widths; wider, and they are letters */
static const float LEVEL_ROW = 0.25F;   /* in rows, by which two columns may be out of step */
static const float SURROUNDINGS = 0.3F; /* steps beyond the lines next to a block */

/* Whether there is a question at the height of `place`: in its column, or else in another. */
static bool has_row_at(const struct block *blocks, size_t count, struct point place, bool in_column)
{
    for (const struct block *block = blocks; block < blocks + count; block++) {
        float row = (place.y - block->origin.y) / block->group_step.y;
        bool is_in_column = fabsf(place.x - block->origin.x) < block->option_step.x;
        if (block->role == ROLE_QUESTIONS && is_in_column == in_column && row > -0.5F &&
            row < (float)block->group_count - 0.5F &&
            (in_column || fabsf(row - roundf(row)) < LEVEL_ROW)) {
            return true;
        }
    }
    return false;
}

/* Whether a row next to a block has a number, and its like in other columns, but no boxes. */
static bool has_lost_row(const struct image *image, const struct block *blocks, size_t count,
                         const struct grid *const *sources, const struct stance *stance)
{
    for (size_t i = 0; i < 2 * count && blocks[i / 2].role == ROLE_QUESTIONS; i++) {
        const struct block *block = &blocks[i / 2];
        size_t end = i % 2 * (block->group_count - 1);
        float outward = i % 2 == 0 ? -1 : 1;
        struct point place = block_at(block, (float)end + outward, 0);
        struct point along = point_scale(stance->down, block->group_step.y);
        struct point centre = stance_cell(sources[i / 2], stance->turns, end, 0)->centre;
        struct frame box = stance_frame(stance, block, point_step(centre, along, outward));
        if (!has_row_at(blocks, count, place, true) && has_row_at(blocks, count, place, false) &&
            upright_number_beside(image, &box, point_scale(stance->right, -1), along) >
                NEAR_NUMBER) {
            return true;
        }
    }
    return false;
}

/* A grid that was misread leaves odd pieces. A block for a number may stand among the questions. */
static bool has_no_odd_pieces(const struct block *blocks, size_t count, const struct grids *grids,
                              const struct grid *const *sources, const struct stance *stance)
{
    struct area area = area_nothing();
    size_t questions = 0;
    for (; questions < count && blocks[questions].role == ROLE_QUESTIONS; questions++) {
        const struct block *block = &blocks[questions];
        bool is_interleaved = has_row_at(blocks, questions, block->origin, true);
        bool is_letters = block->option_step.x > WIDEST_PITCH * block->size.x;
        if (block->option_count != blocks[0].option_count || is_interleaved || is_letters) {
            return false;
        }
        area = area_including(area, block_at(block, -1 - SURROUNDINGS, -1 - SURROUNDINGS));
        area = area_including(area, block_at(block, (float)block->group_count + SURROUNDINGS,
                                             (float)block->option_count + SURROUNDINGS));
    }
    for (const struct block *unused = blocks + questions; unused < blocks + count; unused++) {
        bool is_level = fabsf(unused->origin.y - blocks[0].origin.y) < 2 * blocks[0].group_step.y;
        if (unused->option_count == blocks[0].option_count &&
            unused->group_count == blocks[0].group_count && is_level) {
            return false;
        }
    }
    for (const struct grid *grid = grids->items; grid < grids->items + grids->count; grid++) {
        bool is_explained = (grid->rows == DIGIT_COUNT && grid->columns > 2) ||
                            (grid->columns == DIGIT_COUNT && grid->rows > 2);
        for (size_t i = 0; i < questions; i++) {
            is_explained |= sources[i] == grid;
        }
        struct point centre = stance_place(stance, area_centre(grid->area));
        if (!is_explained && centre.x > area.low.x && centre.x < area.high.x &&
            centre.y > area.low.y && centre.y < area.high.y) {
            return false;
        }
    }
    return true;
}

bool regularity_holds(const struct image *image, const struct layout *layout,
                      const struct grids *grids, const struct grid *const *sources,
                      const struct stance *stance)
{
    return has_no_odd_pieces(layout->blocks, layout->block_count, grids, sources, stance) &&
           !has_lost_row(image, layout->blocks, layout->block_count, sources, stance);
}
