/* Whatever template is accepted can be sought on a page: it is refused there, or placed soundly. */
#include "harness/scratch.h"
#include "layout/file.h"
#include "locate/locate.h"
#include "marks/answers.h"
#include "report/pictures.h"
#include "simulator/dice.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 40, /* or as many as the first argument says */
    WIDTH = 300,
    HEIGHT = 400,
    PITCH = 20, /* pixels between the page's boxes */
    BOX = 12
};

/* It fits most of the pages, so that odd blocks beside it get placed too. */
static const char PLAIN_BLOCK[] =
    "\"plain\": {\"fieldType\": \"QTYPE_MCQ4\", \"fieldLabels\": [\"p1..10\"], "
    "\"origin\": [60, 60], \"bubbleDimensions\": [12, 12], \"bubblesGap\": 20, \"labelsGap\": 20}";

static unsigned long seeds = SEEDS;

#define PICK(dice, ...) DICE_PICK(dice, ((const float[]){__VA_ARGS__}))

static void paint(const struct image *image, int left, int top, int side, uint8_t grey)
{
    for (int y = top; y < top + side; y++) {
        memset(image_row(image, y) + left, grey, (size_t)side);
    }
}

/* A grid of squares from [60, 60], some filled, and a marker in each corner. */
static struct image draw_page(struct dice *dice, struct arena *arena)
{
    struct image page = image_new(arena, WIDTH, HEIGHT);
    memset(page.pixels, IMAGE_WHITE, (size_t)WIDTH * HEIGHT);
    int columns = (int)PICK(dice, 1, 4, 10, 10, 10);
    int rows = (int)PICK(dice, 5, 10, 14, 14);
    for (int i = 0; i < columns * rows; i++) {
        int left = 60 + i % columns * PITCH;
        int top = 60 + i / columns * PITCH;
        paint(&page, left, top, BOX, 0);
        paint(&page, left + 1, top + 1, BOX - 2, i % 5 == 0 ? 0 : IMAGE_WHITE);
    }
    for (int i = 0; i < 4; i++) {
        paint(&page, 3 + i % 2 * (WIDTH - 15), 3 + i / 2 * (HEIGHT - 15), 9, 0);
    }
    return page;
}

/* Each value is more often right for the page than not, so that placing gets far. */
static const char *odd_block(struct dice *dice, int number)
{
    int values = (int)PICK(dice, 1, 1, 2, 4, 4, 10);
    int labels = (int)PICK(dice, 1, 1, 2, 5, 10);
    float left = PICK(dice, 60, 140, 140, 160, 0, 290);
    float top = PICK(dice, 60, 60, 60, 100, 0, 390);
    float width = PICK(dice, BOX, BOX, BOX, BOX, 0.01F, 2, 30, 200);
    float height = PICK(dice, width, width, BOX);
    float bubbles_gap = PICK(dice, PITCH, PITCH, PITCH, PITCH, PITCH, 0, 0.9F, 5, 60);
    float labels_gap = PICK(dice, PITCH, PITCH, PITCH, PITCH, PITCH, 0, 0.9F, 5, 60);
    return formatted(
        "\"%d\": {\"bubbleValues\": [%s\"z\"], \"direction\": \"%s\", \"fieldLabels\": "
        "[\"q%d..%d\"], \"origin\": [%g, %g], \"bubbleDimensions\": [%g, %g], "
        "\"bubblesGap\": %g, \"labelsGap\": %g}",
        number, repeated("\"a\", ", (size_t)values - 1),
        dice_chance(dice, 0.3F) ? "vertical" : "horizontal", 10 * number, 10 * number + labels - 1,
        left, top, width, height, bubbles_gap, labels_gap);
}

static const struct layout *odd_layout(struct dice *dice, struct arena *arena)
{
    const struct layout *parsed = NULL;
    while (parsed == NULL) {
        const char *blocks = dice_chance(dice, 0.7F) ? PLAIN_BLOCK : odd_block(dice, 0);
        for (int more = dice_whole(dice, 1, 2); more > 0; more--) {
            blocks = formatted("%s, %s", blocks, odd_block(dice, more));
        }
        const char *text = formatted("{\"pageDimensions\": [%d, %d], \"bubbleDimensions\": [9, 9], "
                                     "\"fieldBlocks\": {%s}}",
                                     WIDTH, HEIGHT, blocks);
        struct graderd_bytes file = {(const unsigned char *)text, strlen(text)};
        parsed = layout_parse(file, arena, &(struct error){0});
    }
    struct image *marker = ARENA_NEW(arena, struct image, 1);
    *marker = image_new(arena, (int)PICK(dice, 4, 16, 16, 900), (int)PICK(dice, 4, 16, 16));
    memset(marker->pixels, (int)PICK(dice, 0, IMAGE_WHITE),
           (size_t)marker->width * (size_t)marker->height);
    paint(marker, 0, 0, (int)PICK(dice, 0, 1, 4), 0);
    struct layout *layout = ARENA_NEW(arena, struct layout, 1);
    *layout = *parsed;
    layout->anchor = (enum anchor)dice_whole(dice, ANCHOR_PICTURE, ANCHOR_MARKERS);
    layout->marker = marker;
    return layout;
}

static bool is_placed(uint64_t seed, struct arena *arena)
{
    struct dice dice = {seed};
    struct image page = draw_page(&dice, arena);
    struct expectation expected = {.layout = odd_layout(&dice, arena)};
    struct location location;
    struct error error = {0};
    if (!locate_sheet(&page, IMAGE_WHITE, &expected, arena, &location, &error)) {
        assert_int_equal(error.status, GRADERD_BAD_INPUT);
        return false;
    }
    assert_int_equal(location.placement.box_count, layout_box_count(expected.layout));
    for (size_t i = 0; i < location.placement.box_count; i++) {
        const struct frame *box = &location.placement.boxes[i];
        if (!isfinite(point_length(box->centre)) || !isnormal(point_cross(box->right, box->down))) {
            fail_with("seed %zu: box %zu has no place or no size", (size_t)seed, i);
        }
    }
    struct reading reading = answers_read(&page, &location.placement, false, arena);
    assert_int_not_equal(picture_of_sheet(&page, &reading, arena).length, 0);
    assert_int_not_equal(picture_of_answer(&page, &reading, reading.questions, arena).length, 0);
    return true;
}

TEST(an_odd_template_is_refused_or_placed_soundly)
{
    size_t placed = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        struct arena arena = {0};
        placed += is_placed(seed, &arena);
        arena_free(&arena);
    }
    print_message("%zu of %lu were placed\n", placed, seeds);
    assert_in_range(placed, 1, seeds - 1);
}

int main(int argc, char **argv)
{
    seeds = argc > 1 ? strtoul(argv[1], NULL, 10) : seeds;
    const struct CMUnitTest tests[] = {scratch_test(an_odd_template_is_refused_or_placed_soundly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
