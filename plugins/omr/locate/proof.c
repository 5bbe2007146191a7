#include "locate/proof.h"

#include "locate/column.h"

#include <stdlib.h>

enum {
    BLOCKS_TRIED = 4,
    FURTHEST_SLIP = 3 /* rows; any other difference is a misreading, or another way to count */
};

/* 12 for "q12"; or else 0. */
static int number_of(const char *name)
{
    return name[0] == 'q' ? (int)strtol(name + 1, NULL, 10) : 0;
}

static enum proof proof_of_block(const struct image *image, const struct block *block,
                                 const struct frame *boxes, struct arena *arena)
{
    struct frame *strips = ARENA_NEW(arena, struct frame, block->group_count);
    float scale = 2 * point_length(boxes->down) / block->size.y;
    for (size_t row = 0; row < block->group_count; row++) {
        struct frame box = boxes[row * block->option_count];
        box = block_runs_down(block) ? (struct frame){box.centre, box.down, box.right} : box;
        strips[row] = (block_runs_down(block) ? column_strip_above : column_strip)(
            &box, scale * point_length(block->option_step),
            scale * point_length(block->group_step));
    }
    struct sequence numbers = sequence_over(image, strips, (int)block->group_count, arena);
    int first = number_of(block->names[0]);
    int step = number_of(block->names[1]) - first;
    bool fits = sequence_fit(&numbers) && numbers.step == step;
    if (fits && numbers.first != first && abs(numbers.first - first) <= FURTHEST_SLIP * step) {
        return PROOF_SLIPPED;
    }
    return step > 0 &&
                   ((fits && numbers.first == first) || sequence_allows(&numbers, first, step) > 0)
               ? PROOF_CONFIRMS
               : PROOF_NONE;
}

enum proof proof_of(const struct image *image, const struct placement *placement,
                    struct arena *arena)
{
    const struct layout *layout = placement->layout;
    const struct frame *boxes = placement->boxes;
    enum proof proof = PROOF_NONE;
    int tried = 0;
    for (const struct block *block = layout->blocks; block < layout->blocks + layout->block_count &&
                                                     proof == PROOF_NONE && tried < BLOCKS_TRIED;
         boxes += block_box_count(block++)) {
        if (block->role == ROLE_QUESTIONS && block->group_count > 2) {
            proof = proof_of_block(image, block, boxes, arena);
            tried++;
        }
    }
    return proof;
}
