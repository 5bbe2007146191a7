/* Simulated scans of the project's own sheet say what they are. */
#include "print/recognise.h"

#include "simulator/scene.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>
#include <qrencode.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

static struct arena arena;

static struct scene scene_of(struct design design)
{
    arena_free(&arena);
    struct scene scene = scene_plain(form_own(design, &arena), &arena);
    scene.feed.dpi = 100;
    return scene;
}

/* Returns the way down. */
static struct point expect_design(struct image image, const struct design *printed)
{
    struct design found;
    struct point down;
    assert_int_equal(design_recognise(&image, &arena, &found, &down, &(struct sighted_folio){0}),
                     RECOGNISED_SHEET);
    assert_true(found.paper == printed->paper && found.questions == printed->questions &&
                found.options == printed->options && found.digits == printed->digits &&
                found.versions == printed->versions);
    assert_string_equal(found.student != NULL ? found.student : "",
                        printed->student != NULL ? printed->student : "");
    return down;
}

static struct point expect_recognised(const struct scene *scene)
{
    return expect_design(scene_render(scene, &arena), &scene->form.design);
}

TEST(a_turned_sheet_says_which_way_is_down)
{
    const struct point downs[] = {{0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    for (int turns = 0; turns < 4; turns++) {
        struct scene scene = scene_of(design_usual(PAPER_A4, 20));
        scene.feed.quarter_turns = turns;
        scene.feed.skew = turns % 2 == 0 ? 5 : -5;
        assert_true(point_dot(expect_recognised(&scene), downs[turns]) > 0.99F);
    }
}

TEST(a_blurred_or_pale_sheet_is_recognised)
{
    struct scene scene = scene_of(design_usual(PAPER_LETTER, 150));
    scene.exposure.blur = 1;
    expect_recognised(&scene);
    scene.exposure.black = 160;
    expect_recognised(&scene);
}

TEST(a_fax_with_half_as_many_rows_is_recognised)
{
    struct scene scene = scene_of(design_usual(PAPER_A4, 20));
    scene.feed.dpi = 200;
    scene.feed.skew = 2;
    scene.exposure.threshold = 128;
    struct image image = scene_render(&scene, &arena);
    image.height /= 2;
    for (int y = 1; y < image.height; y++) {
        memcpy(image_row(&image, y), image_row(&image, 2 * y), (size_t)image.width);
    }
    expect_design(image, &scene.form.design);
}

TEST(the_extremes_of_a_design_and_its_student_come_back)
{
    const struct design designs[] = {
        {PAPER_A4, 1, 2, .digits = 0},
        {PAPER_LETTER, 60, 10, .digits = 12, .versions = 8},
        {PAPER_A4, 20, 5, .student = "00123", .student_name = "Student 07"},
        {PAPER_A4, 20, 5, .student = "é-abcdefghijklmnopqrstuvwxyz007"},
    };
    for (size_t i = 0; i < COUNT_OF(designs); i++) {
        struct scene scene = scene_of(designs[i]);
        expect_recognised(&scene);
    }
}

static enum recognition recognise_code(const char *text)
{
    const int module = 5; /* pixels */
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_H, QR_MODE_8, 1);
    struct image image = image_new(&arena, 800, 1100);
    memset(image.pixels, IMAGE_WHITE, (size_t)image.width * (size_t)image.height);
    for (int y = 0; y < code->width * module; y++) {
        for (int x = 0; x < code->width * module; x++) {
            bool is_dark = (code->data[y / module * code->width + x / module] & 1) != 0;
            image_row(&image, 200 + y)[300 + x] = is_dark ? 0 : IMAGE_WHITE;
        }
    }
    QRcode_free(code);
    struct design design;
    struct point down;
    return design_recognise(&image, &arena, &design, &down, &(struct sighted_folio){0});
}

TEST(only_our_own_codes_count)
{
    assert_int_equal(recognise_code("GRD1A060584C0FFEE"), RECOGNISED_SHEET);
    assert_int_equal(recognise_code("https://example.org/quiz"), RECOGNISED_NOTHING);
    assert_int_equal(recognise_code("GRD1A999584C0FFEE"), RECOGNISED_NOTHING);
}

TEST(a_later_format_is_told_apart)
{
    assert_int_equal(recognise_code("GRD3 and something new"), RECOGNISED_LATER_SHEET);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turned_sheet_says_which_way_is_down),
        cmocka_unit_test(a_blurred_or_pale_sheet_is_recognised),
        cmocka_unit_test(a_fax_with_half_as_many_rows_is_recognised),
        cmocka_unit_test(the_extremes_of_a_design_and_its_student_come_back),
        cmocka_unit_test(only_our_own_codes_count),
        cmocka_unit_test(a_later_format_is_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
