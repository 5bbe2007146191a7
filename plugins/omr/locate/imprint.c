#include "locate/imprint.h"

enum {
    SAMPLES = 5, /* each way in a cell */
    COLUMNS = IMPRINT_COLUMNS * SAMPLES,
    ROWS = IMPRINT_ROWS * SAMPLES,
    PAPER_GRAIN = 30 /* grey levels that aren't print */
};

static const float BOX_MARGIN = 0.7F;    /* in box sizes from its centre, to leave out marks too */
static const float DENSEST_PRINT = 0.4F; /* bold text; black counts for no more */

/* A pixel per sample, which is 1 among the boxes. */
static struct image mask_boxes(const struct layout *layout, struct arena *arena)
{
    struct image mask = {COLUMNS, ROWS, ARENA_NEW(arena, uint8_t, (size_t)COLUMNS * ROWS)};
    for (size_t i = 0; i < layout->block_count; i++) {
        const struct block *block = &layout->blocks[i];
        struct area area = area_including(area_nothing(), block->origin);
        area = area_grown(area_including(area, block_last(block)), block->size, BOX_MARGIN);
        int left = (int)clamp(area.low.x / layout->page.x * COLUMNS + 0.5F, 0, COLUMNS);
        int right = (int)clamp(area.high.x / layout->page.x * COLUMNS + 0.5F, 0, COLUMNS);
        int bottom = (int)clamp(area.high.y / layout->page.y * ROWS + 0.5F, 0, ROWS);
        for (int y = (int)clamp(area.low.y / layout->page.y * ROWS + 0.5F, 0, ROWS); y < bottom;
             y++) {
            for (int x = left; x < right; x++) {
                image_row(&mask, y)[x] = 1;
            }
        }
    }
    return mask;
}

static uint8_t ink_in_cell(const struct image *image, const struct frame *cell,
                           const struct image *mask, int column, int row)
{
    int ink = 0;
    struct point step = point_scale(cell->right, 2.0F / SAMPLES);
    for (int y = 0; y < SAMPLES; y++) {
        const uint8_t *masked = image_row(mask, row * SAMPLES + y) + (ptrdiff_t)column * SAMPLES;
        struct point place = frame_at(cell, 1.0F / SAMPLES - 1, (float)(2 * y + 1) / SAMPLES - 1);
        for (int x = 0; x < SAMPLES; x++, place = point_add(place, step)) {
            if (masked[x] == 0 && image_holds(image, place)) {
                int darkness = IMAGE_WHITE - image_row(image, (int)place.y)[(int)place.x];
                ink += darkness > PAPER_GRAIN ? darkness : 0;
            }
        }
    }
    float share = (float)ink / (IMAGE_WHITE * SAMPLES * SAMPLES * DENSEST_PRINT);
    return (uint8_t)(IMPRINT_DARKEST * sqrtf(lesser(share, 1)));
}

const struct imprint *imprint_take(const struct image *image, const struct placement *placement,
                                   struct arena *arena)
{
    struct imprint *imprint = ARENA_NEW(arena, struct imprint, 1);
    struct image mask = mask_boxes(placement->layout, arena);
    struct point page = placement->layout->page;
    struct point size = {page.x / IMPRINT_COLUMNS, page.y / IMPRINT_ROWS};
    /* The outermost cells stay empty: they hold the scanner's edges, not the form's print. */
    for (int row = 1; row < IMPRINT_ROWS - 1; row++) {
        for (int column = 1; column < IMPRINT_COLUMNS - 1; column++) {
            struct point centre = {size.x * ((float)column + 0.5F), size.y * ((float)row + 0.5F)};
            struct frame cell = warp_frame(&placement->warp, centre, size);
            imprint->ink[row][column] = ink_in_cell(image, &cell, &mask, column, row);
        }
    }
    return imprint;
}

float imprint_likeness(const struct imprint *a, const struct imprint *b)
{
    struct point sum = {0, 0};
    struct point squares = {0, 0};
    float products = 0;
    for (int row = 0; row < IMPRINT_ROWS; row++) {
        for (int column = 0; column < IMPRINT_COLUMNS; column++) {
            struct point ink = {a->ink[row][column], b->ink[row][column]};
            sum = point_add(sum, ink);
            squares = point_add(squares, (struct point){ink.x * ink.x, ink.y * ink.y});
            products += ink.x * ink.y;
        }
    }
    float count = IMPRINT_ROWS * IMPRINT_COLUMNS;
    float spread = (squares.x - sum.x * sum.x / count) * (squares.y - sum.y * sum.y / count);
    return spread > 1 ? (products - sum.x * sum.y / count) / sqrtf(spread) : 0;
}
