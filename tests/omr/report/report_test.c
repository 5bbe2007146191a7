/* Reports of a simulated sheet, whose reading is made from its truth. */
#include "report/report.h"

#include "fake_host.h"
#include "simulator/scene.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>
#include <jpeglib.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

enum {
    QUESTIONS = 60,
    OPTIONS = 4
};

static const struct style STYLE = {
    .page = {210, 297},
    .margin = 20,
    .box = {5, 5},
    .pitch = {7, 7},
    .outline = 0.2F,
    .questions = QUESTIONS,
    .options = OPTIONS,
    .columns = 3,
    .rows = 20,
    .column_pitch = 56,
};

static struct arena arena;
static struct scene scene;
static struct page page;
static struct reading reading;
static struct fake_host *host;

static void place_layout(void)
{
    const struct layout *layout = scene.form.layout;
    struct warp_fit fit;
    warp_fit_start(&fit, point_scale(layout->page, 0.5F), layout->page.y / 2);
    for (int y = 0; y < 300; y += 30) {
        for (int x = 0; x <= 210; x += 30) {
            struct point place = {(float)x, (float)y};
            warp_fit_add(&fit, place, feed_place(&scene.feed, place));
        }
    }
    reading.placement.layout = layout;
    reading.placement.box_count = layout_box_count(layout);
    assert_true(warp_fit_solve(&fit, &reading.placement.warp));
}

static void read_truth(void)
{
    size_t box_count = reading.placement.box_count;
    reading.placement.boxes = ARENA_NEW(&arena, struct frame, box_count);
    reading.marks = ARENA_NEW(&arena, struct mark, box_count);
    reading.questions = ARENA_NEW(&arena, struct answer, QUESTIONS);
    reading.question_count = QUESTIONS;
    size_t *numbers = ARENA_NEW(&arena, size_t, box_count);
    for (size_t box = 0; box < box_count; box++) {
        const struct item *item = &scene.response.items[box / OPTIONS];
        const struct block *block = item->choices->block;
        struct point centre = block_at(block, (float)item->choices->group, (float)(box % OPTIONS));
        numbers[box] = box;
        reading.placement.boxes[box] = warp_frame(&reading.placement.warp, centre, block->size);
        reading.marks[box].grey = (item->choices->meant >> box % OPTIONS & 1) != 0 ? 127 : 128;
        reading.questions[box / OPTIONS] = (struct answer){
            .name = item->name,
            .value = item_value(item, &arena),
            .group_count = 1,
            .box_count = OPTIONS,
            .boxes = &numbers[box - box % OPTIONS],
            .labels = (const char **)block->labels,
        };
    }
}

/* The sheet is sideways. It says B, then AC, and then nothing. */
static int set_up(void **state)
{
    (void)state;
    scene = scene_plain(form_foreign(STYLE, &arena), &arena);
    scene.feed.dpi = 100;
    scene.feed.quarter_turns = 1;
    item_set(&scene.response.items[0], "B");
    item_set(&scene.response.items[1], "AC");
    page = (struct page){.image = scene_render(&scene, &arena), .scale = {1, 1}};
    reading = (struct reading){0};
    place_layout();
    read_truth();
    host = fake_host_create("", 0);
    host->wants_sheets = true;
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    fake_host_free(host);
    arena_free(&arena);
    return 0;
}

static void report(void)
{
    report_sheet(&host->table, (struct sheet_number){7, 0}, &page,
                 &(struct perspective){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, &reading, &arena);
}

static size_t attachment_count(void)
{
    size_t count = 0;
    for (const struct fake_attachment *next = host->attachments; next != NULL; next = next->next) {
        count++;
    }
    return count;
}

/* Red, green and blue at a place in the layout. */
static const uint8_t *colour_in_picture(struct point place)
{
    struct graderd_bytes jpeg = fake_host_attachment(host, "page-7.jpg");
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct codec = {.err = jpeg_std_error(&errors)};
    jpeg_create_decompress(&codec);
    jpeg_mem_src(&codec, jpeg.data, jpeg.length);
    jpeg_read_header(&codec, TRUE);
    jpeg_start_decompress(&codec);
    assert_int_equal(codec.output_width, 528);
    float zoom = 528 / STYLE.page.x;
    float y = (float)codec.output_height / 2 + (place.y - STYLE.page.y / 2) * zoom;
    JSAMPROW row = arena_raw(&arena, codec.output_width, 3);
    while ((float)codec.output_scanline < y) {
        jpeg_read_scanlines(&codec, &row, 1);
    }
    jpeg_destroy_decompress(&codec);
    return row + 3 * (size_t)(place.x * zoom);
}

TEST(a_line_is_the_one_filled_label_or_a_star)
{
    report();
    assert_int_equal(host->answer.length, 2 * QUESTIONS);
    assert_memory_equal(host->answer.text, "B\n*\n*\n", 6);
}

TEST(a_question_of_several_groups_gives_its_whole_value)
{
    reading.questions[1].group_count = 2;
    reading.questions[2].group_count = 2;
    report();
    assert_memory_equal(host->answer.text, "B\nAC\n*\n", 7);
}

TEST(no_picture_is_made_when_nobody_will_look)
{
    host->wants_sheets = false;
    report();
    assert_int_equal(attachment_count(), 0);
    assert_int_equal(host->answer.length, 2 * QUESTIONS);
}

static void expect_first_box(const struct graderd_host *table,
                             const struct graderd_question *question)
{
    (void)table;
    if (strcmp(question->id, "q1") == 0) {
        struct point centre = feed_place(&scene.feed, scene.form.layout->blocks[0].origin);
        assert_float_equal((float)question->boxes[0], 2 * centre.x - 19.7F, 1);
        assert_float_equal((float)question->boxes[1], 3 * centre.y - 29.5F, 1);
        assert_int_equal(question->boxes[2], 39);
        assert_int_equal(question->boxes[3], 59);
        assert_null(question->labels);
        function_called();
    }
}

TEST(boxes_are_given_in_the_pixels_of_the_file)
{
    page.scale = (struct point){2, 3};
    host->sheets_table.question = expect_first_box;
    expect_function_call(expect_first_box);
    report();
}

TEST(crops_are_limited_and_named_by_place_whatever_the_ids)
{
    for (size_t i = 1; i < QUESTIONS; i++) {
        reading.questions[i].doubt = true;
        reading.questions[i].name = "../Question no. 1, which has a long name.json";
    }
    report();
    assert_int_equal(attachment_count(), 2 + 40);
    assert_non_null(fake_host_attachment(host, "page-7.student.jpg").data);
    assert_null(fake_host_attachment(host, "page-7.q1.jpg").data);
    assert_non_null(fake_host_attachment(host, "page-7.q2.jpg").data);
}

TEST(the_picture_is_upright_with_readings_in_green_and_doubts_in_orange)
{
    reading.questions[4].doubt = true;
    report();
    const struct block *block = &scene.form.layout->blocks[0];
    assert_in_range(colour_in_picture(block_at(block, 0, 1))[1], 0, 90);
    assert_in_range(colour_in_picture(block_at(block, 2, 0.5F))[2], 230, 255);
    const uint8_t *ring = colour_in_picture(block_at(block, 0, 1.4F));
    assert_true(ring[1] > ring[0] + 40);
    const uint8_t *doubt = colour_in_picture(block_at(block, 4, 0.5F));
    assert_true(doubt[0] > doubt[2] + 60);
}

#define report_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        report_test(a_line_is_the_one_filled_label_or_a_star),
        report_test(a_question_of_several_groups_gives_its_whole_value),
        report_test(no_picture_is_made_when_nobody_will_look),
        report_test(boxes_are_given_in_the_pixels_of_the_file),
        report_test(crops_are_limited_and_named_by_place_whatever_the_ids),
        report_test(the_picture_is_upright_with_readings_in_green_and_doubts_in_orange),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
