#include "locate/paper.h"

#include "lib/vectors.h"

#include <string.h>

enum {
    CELLS_ACROSS = 26, /* the shorter side: a cell is larger than a box, smaller than a shadow */
    SHADOWED_CELLS_ACROSS = 100, /* a hand or a phone casts a shadow with an edge */
    SHADOWED_REACH = 5,          /* in those cells: more than half of the largest box */
    SAMPLES_ACROSS = 8,          /* a cell */
    PAPER_PERCENTILE = 80,       /* even among filled boxes, a fifth of a cell is bare */
    DIMMEST_PAPER = 30,          /* percent of the brightest; anything darker is a lid or a desk */

    STREAK_DARKNESS = 24, /* grey levels; a fainter one changes no reading */
    STREAK_SAMPLES = 64,  /* along each line */
    STREAK_GAPS = 2,      /* samples that may be bare. A printed rule stops at the margins. */
    WIDEST_STREAK = 150,  /* as a fraction of the side, 1.4 mm; anything wider is a border */

    MOST_AVERAGED_GREYS = 37, /* that six by six pixels of black and white can give */
    FULL_CONTRAST = 215,      /* that of laser print on an ordinary scan */
    MOST_DEEPENING = 3,       /* times; the grain deepens with the print */

    MARGIN_PERCENT = 8,  /* where punched holes, staples and the paper's edge lie */
    PRINT_PER_MILLE = 1, /* the least print that makes a page more than a speckled back */

    /* Pixels between the samples that stand for a page. All of them would only take longer. */
    CONTRAST_ROW_STEP = 5,
    CONTRAST_COLUMN_STEP = 3,
    GREYS_ROW_STEP = 7
};

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static uint8_t paper_in_cell(const struct image *image, int left, int top, int side)
{
    int counts[IMAGE_WHITE + 1] = {0};
    int total = 0;
    int stride = side / SAMPLES_ACROSS + 1;
    for (int y = top; y < smaller(top + side, image->height); y += stride) {
        const uint8_t *row = image_row(image, y);
        for (int x = left; x < smaller(left + side, image->width); x += stride) {
            counts[row[x]]++;
            total++;
        }
    }
    int grey = IMAGE_WHITE;
    for (int lighter = counts[grey]; lighter * 100 < total * (100 - PAPER_PERCENTILE);) {
        lighter += counts[--grey];
    }
    return (uint8_t)grey;
}

/* The lightest or darkest within `reach` along each row, with rows and columns then swapped. */
static struct image spread_across(const struct image *cells, int reach, bool lightest,
                                  struct arena *arena)
{
    struct image result = image_new(arena, cells->height, cells->width);
    for (int y = 0; y < cells->height; y++) {
        const uint8_t *row = image_row(cells, y);
        for (int x = 0; x < cells->width; x++) {
            uint8_t extreme = row[x];
            for (int i = x > reach ? x - reach : 0; i < smaller(x + reach + 1, cells->width); i++) {
                extreme = (row[i] > extreme) == lightest ? row[i] : extreme;
            }
            image_row(&result, x)[y] = extreme;
        }
    }
    return result;
}

/* A pixel per cell. A lone dark cell is ink and takes its neighbours' grey; a shadow doesn't. */
static struct image measure_paper(const struct image *image, int side, int reach,
                                  struct arena *arena)
{
    struct image cells =
        image_new(arena, (image->width + side - 1) / side, (image->height + side - 1) / side);
    int brightest = 1;
    for (int y = 0; y < cells.height; y++) {
        for (int x = 0; x < cells.width; x++) {
            uint8_t grey = paper_in_cell(image, x * side, y * side, side);
            image_row(&cells, y)[x] = grey;
            brightest = grey > brightest ? grey : brightest;
        }
    }
    for (int pass = 0; pass < 4; pass++) {
        cells = spread_across(&cells, reach, pass < 2, arena);
    }
    uint8_t dimmest = (uint8_t)(brightest * DIMMEST_PAPER / 100 + 2);
    for (int i = 0; i < cells.width * cells.height; i++) {
        cells.pixels[i] = cells.pixels[i] > dimmest ? cells.pixels[i] : dimmest;
    }
    return cells;
}

/* The gain for each pixel along the middle of one row of cells. */
static void gains_along(const struct image *cells, int row, int side, int width, float *gains)
{
    const uint8_t *paper = image_row(cells, row < 0 ? 0 : smaller(row, cells->height - 1));
    for (int cell = -1; cell < cells->width; cell++) {
        float left = IMAGE_WHITE / (float)paper[cell < 0 ? 0 : cell];
        float right = IMAGE_WHITE / (float)paper[smaller(cell + 1, cells->width - 1)];
        float slope = (right - left) / (float)side;
        int start = cell * side + side / 2;
        for (int x = start < 0 ? 0 : start; x < smaller(start + side, width); x++) {
            gains[x] = left + slope * (float)(x - start);
        }
    }
}

WIDE_VECTORS(brighten,
             (uint8_t *restrict row, int width, const float *restrict above,
              const float *restrict below, float share),
             (row, width, above, below, share))
{
    for (int x = 0; x < width; x++) {
        int grey = (int)((float)row[x] * (above[x] + share * (below[x] - above[x])) + 0.5F);
        row[x] = (uint8_t)smaller(grey, IMAGE_WHITE);
    }
}

static void even_out(struct image *image, bool has_shadows, struct arena *arena)
{
    int side = smaller(image->width, image->height) /
                   (has_shadows ? SHADOWED_CELLS_ACROSS : CELLS_ACROSS) +
               2;
    struct image cells = measure_paper(image, side, has_shadows ? SHADOWED_REACH : 1, arena);
    float *above = ARENA_NEW(arena, float, (size_t)image->width);
    float *below = ARENA_NEW(arena, float, (size_t)image->width);
    gains_along(&cells, 0, side, image->width, below);
    for (int cell = -1; cell < cells.height; cell++) {
        memcpy(above, below, (size_t)image->width * sizeof *above);
        gains_along(&cells, cell + 1, side, image->width, below);
        int start = cell * side + side / 2;
        for (int y = start < 0 ? 0 : start; y < smaller(start + side, image->height); y++) {
            brighten(image_row(image, y), image->width, above, below,
                     (float)(y - start) / (float)side);
        }
    }
}

static bool is_streak(const struct lines *lines, int line)
{
    int gaps = 0;
    for (int sample = 0; sample < STREAK_SAMPLES && gaps <= STREAK_GAPS; sample++) {
        ptrdiff_t place = (ptrdiff_t)lines->length * (2 * sample + 1) / STREAK_SAMPLES / 2;
        gaps += lines->pixels[line * lines->across + place * lines->along] >
                IMAGE_WHITE - STREAK_DARKNESS;
    }
    return gaps <= STREAK_GAPS;
}

/* With the lighter side: ink that is lost is a smaller risk than a mark that is made up. */
static void paint_between(const struct lines *lines, int before, int after)
{
    for (int place = 0; place < lines->length; place++) {
        uint8_t *pixels = lines->pixels + place * lines->along;
        uint8_t from = pixels[before * lines->across];
        uint8_t to = pixels[after * lines->across];
        for (int line = before + 1; line < after; line++) {
            pixels[line * lines->across] = from > to ? from : to;
        }
    }
}

/* Dust on a feeder's glass draws a line from edge to edge, which would join a column's boxes. */
static void paint_over_streaks(const struct lines *lines)
{
    for (int first = 0; first < lines->count; first++) {
        int end = first;
        while (end < lines->count && is_streak(lines, end)) {
            end++;
        }
        if (end > first && first > 0 && end < lines->count &&
            end - first <= lines->count / WIDEST_STREAK) {
            paint_between(lines, first - 1, end);
        }
        first = end;
    }
}

void paper_whiten(struct image *image, bool has_shadows, struct arena *arena)
{
    even_out(image, has_shadows, arena);
    struct lines columns = image_columns(image);
    struct lines rows = image_rows(image);
    paint_over_streaks(&columns);
    paint_over_streaks(&rows);
}

int paper_contrast(const struct image *image)
{
    int counts[IMAGE_WHITE + 1] = {0};
    int total = 0;
    int left = image->width * MARGIN_PERCENT / 100;
    int top = image->height * MARGIN_PERCENT / 100;
    for (int y = top; y < image->height - top; y += CONTRAST_ROW_STEP) {
        const uint8_t *row = image_row(image, y);
        for (int x = left; x < image->width - left; x += CONTRAST_COLUMN_STEP) {
            counts[row[x]]++;
            total++;
        }
    }
    int grey = 0;
    for (int darker = counts[0]; grey < IMAGE_WHITE && darker <= total / 1000 * PRINT_PER_MILLE;) {
        darker += counts[++grey];
    }
    return IMAGE_WHITE - grey;
}

int paper_deepen(struct image *image, int contrast)
{
    if (contrast >= FULL_CONTRAST || contrast <= 0) {
        return contrast;
    }
    int deepened = smaller(FULL_CONTRAST, contrast * MOST_DEEPENING);
    uint8_t greys[IMAGE_WHITE + 1];
    for (int grey = 0; grey <= IMAGE_WHITE; grey++) {
        int darkness = smaller((IMAGE_WHITE - grey) * deepened / contrast, IMAGE_WHITE);
        greys[grey] = (uint8_t)(IMAGE_WHITE - darkness);
    }
    for (uint8_t *pixel = image->pixels, *end = image_row(image, image->height); pixel < end;
         pixel++) {
        *pixel = greys[*pixel];
    }
    return deepened;
}

bool paper_lacks_greys(const struct image *image)
{
    bool is_used[IMAGE_WHITE + 1] = {false};
    int used = 0;
    for (int y = 0; y < image->height && used <= MOST_AVERAGED_GREYS; y += GREYS_ROW_STEP) {
        const uint8_t *row = image_row(image, y);
        for (int x = 0; x < image->width; x++) {
            used += !is_used[row[x]];
            is_used[row[x]] = true;
        }
    }
    return used <= MOST_AVERAGED_GREYS;
}
