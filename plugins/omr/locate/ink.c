/*
 * A pixel is ink if it is plainly dark, or if it is part of a thin line: darker than it would be
 * with all thin lines painted over. So a pale outline counts, and a shaded stripe doesn't.
 */
#include "locate/ink.h"

#include "lib/vectors.h"

#include <stdbool.h>
#include <string.h>

enum {
    THIN = 2, /* pixels each way: lines up to twice this wide are thin */
    WINDOW = 2 * THIN + 1,
    SHORTEST_RULE = 10, /* pixels in one row or column, which a leaning rule has too */
    NOISE = 12          /* grey levels by which JPEG and paper grain vary */
};

/* In percent of the print's contrast. */
static const struct {
    int line;  /* how much darker than its surroundings a thin line is */
    int solid; /* how much darker than white any other ink is */
} THRESHOLDS[INK_VIEW_COUNT] = {
    [INK_USUAL] = {20, 50},  [INK_FAINT] = {9, 35},    [INK_STRONG] = {42, 68},
    [INK_MENDED] = {14, 45}, [INK_HOLLOWS] = {20, 50}, [INK_JOINED] = {20, 50},
    [INK_CELLS] = {9, 50},
};

static inline uint8_t extreme(uint8_t a, uint8_t b, bool lightest)
{
    if (lightest) {
        return a > b ? a : b;
    }
    return a < b ? a : b;
}

static int row_within(const struct image *image, int y)
{
    int last = image->height - 1;
    int row = y < last ? y : last;
    return row > 0 ? row : 0;
}

/* The lightest or darkest in the window around each pixel of a row. `spare` is padded by THIN. */
static inline void filter_row(const uint8_t *const rows[WINDOW], int width, bool lightest,
                              uint8_t *restrict spare, uint8_t *restrict result)
{
    for (int x = 0; x < width; x++) {
        uint8_t grey = rows[0][x];
        for (int i = 1; i < WINDOW; i++) {
            grey = extreme(grey, rows[i][x], lightest);
        }
        spare[THIN + x] = grey;
    }
    memset(spare, spare[THIN], THIN);
    memset(spare + THIN + width, spare[THIN + width - 1], THIN);
    for (int x = 0; x < width; x++) {
        uint8_t grey = spare[x];
        for (int i = 1; i < WINDOW; i++) {
            grey = extreme(grey, spare[x + i], lightest);
        }
        result[x] = grey;
    }
}

/* On entry, `mask` holds the row with its thin lines painted over. */
static inline void compare(const uint8_t *restrict row, int width, uint8_t line, uint8_t solid,
                           uint8_t invert, uint8_t *restrict mask)
{
    for (int x = 0; x < width; x++) {
        mask[x] = (uint8_t)((((uint8_t)(mask[x] - row[x]) >= line) | (row[x] < solid)) ^ invert);
    }
}

/* Spreads the ink by a pixel to the right and downwards. */
static void thicken(struct image *mask)
{
    for (int y = mask->height - 1; y > 0; y--) {
        uint8_t *row = image_row(mask, y);
        const uint8_t *above = image_row(mask, y - 1);
        for (int x = mask->width - 1; x > 0; x--) {
            row[x] |= (uint8_t)(row[x - 1] | above[x] | above[x - 1]);
        }
    }
}

WIDE_VECTORS(mark_ink,
             (const struct image *image, int contrast, enum ink_view view, struct image *mask),
             (image, contrast, view, mask))
{
    int line = contrast * THRESHOLDS[view].line / 100;
    int solid = IMAGE_WHITE - contrast * THRESHOLDS[view].solid / 100;
    struct arena arena = {0};
    struct image lightened = image_new(&arena, image->width, WINDOW); /* the last few rows */
    uint8_t *spare = ARENA_NEW(&arena, uint8_t, (size_t)image->width + WINDOW);
    const uint8_t *recent[WINDOW];
    for (int i = 0; i < WINDOW; i++) {
        recent[i] = image_row(&lightened, i);
    }
    for (int y = -2 * THIN; y < image->height; y++) {
        int ahead = row_within(image, y + THIN);
        const uint8_t *rows[WINDOW];
        for (int i = 0; i < WINDOW; i++) {
            rows[i] = image_row(image, row_within(image, ahead - THIN + i));
        }
        filter_row(rows, image->width, true, spare, image_row(&lightened, (y + WINDOW) % WINDOW));
        if (y >= 0) {
            filter_row(recent, image->width, false, spare, image_row(mask, y));
            compare(image_row(image, y), image->width, (uint8_t)(line > NOISE ? line : NOISE),
                    (uint8_t)solid, view == INK_HOLLOWS, image_row(mask, y));
        }
    }
    arena_free(&arena);
}

/* Adds 2 to each pixel of a line that is in a long run of ink. */
static void mark_runs(uint8_t *pixels, int count, ptrdiff_t stride)
{
    for (int start = 0, end = 0; start < count; start = end + 1) {
        for (end = start; end < count && pixels[end * stride] != 0;) {
            end++;
        }
        for (int i = start; end - start >= SHORTEST_RULE && i < end; i++) {
            pixels[i * stride] |= 2;
        }
    }
}

static void keep_between_rules(struct image *mask)
{
    for (int y = 0; y < mask->height; y++) {
        mark_runs(image_row(mask, y), mask->width, 1);
    }
    for (int x = 0; x < mask->width; x++) {
        mark_runs(mask->pixels + x, mask->height, mask->width);
    }
    for (size_t i = 0; i < (size_t)mask->width * (size_t)mask->height; i++) {
        mask->pixels[i] = mask->pixels[i] < 2;
    }
}

void ink_find(const struct image *image, int contrast, enum ink_view view, struct image *mask)
{
    mark_ink(image, contrast, view, mask);
    if (view == INK_CELLS) {
        keep_between_rules(mask);
    }
    for (int i = 0; i > (int)ink_allowance(view); i--) {
        thicken(mask);
    }
}

float ink_allowance(enum ink_view view)
{
    static const float ALLOWANCES[INK_VIEW_COUNT] = {
        [INK_MENDED] = -1, [INK_HOLLOWS] = 3, [INK_JOINED] = -2, [INK_CELLS] = 3};
    return ALLOWANCES[view];
}
