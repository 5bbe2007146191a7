#include "locate/numbering.h"

#include "layout/labels.h"

bool numbering_comes_before(const struct block *a, const struct block *b)
{
    if ((a->role == ROLE_QUESTIONS) != (b->role == ROLE_QUESTIONS)) {
        return a->role == ROLE_QUESTIONS;
    }
    /* Each is measured along its own slope, to the other's height, in case the page leans. */
    const struct block *tall = a->group_count >= b->group_count ? a : b;
    float slope = tall->group_step.y > 0 ? tall->group_step.x / tall->group_step.y : 0;
    float offset = b->origin.x - a->origin.x - slope * (b->origin.y - a->origin.y);
    const struct block *left = offset > 0 ? a : b;
    float width = left->option_step.x * ((float)left->option_count - 1) + left->size.x / 2;
    return fabsf(offset) < width ? a->origin.y < b->origin.y : offset > 0;
}

void numbering_order(const struct block *blocks, size_t count, size_t *order)
{
    /* By insertion, since overlapping columns don't give the strict order that qsort needs. */
    for (size_t i = 0; i < count; i++) {
        size_t place = i;
        for (; place > 0 && numbering_comes_before(&blocks[i], &blocks[order[place - 1]]);
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = i;
    }
}

void numbering_name(struct block *blocks, size_t count, struct arena *arena)
{
    size_t first = 1;
    for (size_t i = 0; i < count; i++) {
        if (blocks[i].role == ROLE_QUESTIONS) {
            blocks[i].names = labels_numbered("q", first, blocks[i].group_count, arena);
            first += blocks[i].group_count;
        }
    }
}
