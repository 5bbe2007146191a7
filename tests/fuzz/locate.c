/*
 * Locating and reading a page. The bytes give the page's size and are then orders to draw on it,
 * since random pixels would never make a grid. Whatever is found can be read and pictured.
 */
#include "fuzz.h"

#include "layout/builtin.h"
#include "locate/imprint.h"
#include "locate/locate.h"
#include "locate/paper.h"
#include "marks/answers.h"
#include "report/pictures.h"

#include <string.h>

enum {
    MOST_ORDERS = 12,
    PIXELS_PER_STEP = 2, /* of a size or place, so that a byte reaches across a small page */
    MOSAIC_SIDE = 8
};

enum order {
    ORDER_GRID,
    ORDER_BLOT,
    ORDER_NOISE,
    ORDER_MOSAIC,
    ORDER_COUNT
};

/* After the last byte come zeros. */
static int take(struct graderd_bytes *bytes)
{
    if (bytes->length == 0) {
        return 0;
    }
    bytes->length--;
    return *bytes->data++;
}

static int take_length(struct graderd_bytes *bytes)
{
    return PIXELS_PER_STEP * take(bytes);
}

static uint32_t roll(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return *state >> 24;
}

static void paint(const struct image *page, int left, int top, int width, int height, int grey)
{
    int start = left > 0 ? left : 0;
    int end = left + width < page->width ? left + width : page->width;
    for (int y = top > 0 ? top : 0; y < top + height && y < page->height && start < end; y++) {
        memset(image_row(page, y) + start, grey, (size_t)(end - start));
    }
}

static void draw_grid(const struct image *page, struct graderd_bytes *bytes)
{
    int left = take_length(bytes);
    int top = take_length(bytes);
    int columns = 1 + take(bytes) % 32;
    int rows = 1 + take(bytes) % 32;
    int width = 3 + take(bytes) % 32;
    int height = 3 + take(bytes) % 32;
    int across = width + take(bytes) % 32;
    int down = height + take(bytes) % 32;
    int slant = (take(bytes) + 128) % 256 - 128; /* in 1024ths */
    int ink = take(bytes);
    uint32_t filled_share = (uint32_t)take(bytes); /* in 256ths */
    uint32_t state = filled_share;
    for (int i = 0; i < columns * rows; i++) {
        int x = i % columns * across;
        int y = i / columns * down;
        int box_left = left + x - y * slant / 1024;
        int box_top = top + y + x * slant / 1024;
        paint(page, box_left, box_top, width, height, ink);
        if (roll(&state) >= filled_share) {
            paint(page, box_left + 1, box_top + 1, width - 2, height - 2, IMAGE_WHITE);
        }
    }
}

static void draw_blot(const struct image *page, struct graderd_bytes *bytes)
{
    int left = take_length(bytes);
    int top = take_length(bytes);
    int width = 1 + take_length(bytes);
    int height = 1 + take_length(bytes);
    paint(page, left, top, width, height, take(bytes));
}

static void draw_noise(const struct image *page, struct graderd_bytes *bytes)
{
    uint32_t state = (uint32_t)take(bytes);
    int count = 32 * take(bytes);
    for (int i = 0; i < count; i++) {
        int x = (int)(roll(&state) << 8 | roll(&state)) % page->width;
        int y = (int)(roll(&state) << 8 | roll(&state)) % page->height;
        image_row(page, y)[x] = (uint8_t)roll(&state);
    }
}

/* A tiny picture, scaled up to the page. */
static void draw_mosaic(const struct image *page, struct graderd_bytes *bytes)
{
    int side = 1 + take(bytes) % MOSAIC_SIDE;
    int width = page->width / side + 1;
    int height = page->height / side + 1;
    for (int i = 0; i < side * side; i++) {
        paint(page, i % side * width, i / side * height, width, height, take(bytes));
    }
}

static struct image draw_page(struct graderd_bytes *bytes, struct arena *arena)
{
    static void (*const DRAW[ORDER_COUNT])(const struct image *, struct graderd_bytes *) = {
        draw_grid, draw_blot, draw_noise, draw_mosaic};
    int width = 1 + take_length(bytes);
    int height = 1 + take_length(bytes);
    int odd = take(bytes);
    struct image page = image_new(arena, width + odd % 2, height + odd / 2 % 2);
    paint(&page, 0, 0, page.width, page.height, IMAGE_WHITE);
    for (int i = 0; i < MOST_ORDERS && bytes->length > 0; i++) {
        DRAW[take(bytes) % ORDER_COUNT](&page, bytes);
    }
    return page;
}

/* Returns the layout that was found, or NULL. */
static const struct layout *read_page(struct image *page, const struct layout *expected,
                                      struct arena *arena)
{
    bool lacks_greys = paper_lacks_greys(page);
    paper_whiten(page, page->width % 2 == 1, arena);
    int contrast = paper_deepen(page, paper_contrast(page));
    struct location location;
    struct error error = {0};
    if (!locate_sheet(page, contrast, &(struct expectation){.layout = expected}, arena, &location,
                      &error)) {
        REQUIRE(error.status == GRADERD_BAD_INPUT && error.message[0] != '\0');
        return NULL;
    }
    const struct placement *placement = &location.placement;
    REQUIRE(placement->box_count == layout_box_count(placement->layout));
    for (size_t i = 0; i < placement->box_count; i++) {
        REQUIRE(isfinite(placement->boxes[i].centre.x) && isfinite(placement->boxes[i].centre.y));
    }
    struct reading reading = answers_read(page, placement, lacks_greys, arena);
    REQUIRE(reading.question_count > 0);
    REQUIRE(picture_of_sheet(page, &reading, arena).length > 0);
    REQUIRE(picture_of_student(page, &reading, arena).length > 0);
    REQUIRE(picture_of_answer(page, &reading, &reading.questions[0], arena).length > 0);

    struct layout *learned = ARENA_NEW(arena, struct layout, 1);
    *learned = *placement->layout;
    learned->imprint = imprint_take(page, placement, arena);
    return learned;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct arena arena = {0};
    struct graderd_bytes bytes = {data, size};
    /* The first page stands for the blank form. The second is the same, with more drawn on it. */
    size_t blank_length = (size_t)take(&bytes);
    struct graderd_bytes start = {bytes.data,
                                  blank_length < bytes.length ? blank_length : bytes.length};
    struct image blank = draw_page(&start, &arena);
    const struct layout *layout = read_page(&blank, NULL, &arena);
    struct image page = draw_page(&bytes, &arena);
    read_page(&page, layout != NULL ? layout : BUILTIN_LAYOUTS[0], &arena);
    arena_free(&arena);
    return 0;
}
