/* Other people's forms, with no layout: how they are numbered, drawn and marked. */
#include "simulated.h"

#include <string.h>

static struct style usual_style(void)
{
    return plain_form(PLAIN_ROWS).style;
}

static struct scene sheet_in(struct style style)
{
    return answered(form_foreign(style, lasting()), "ACEBDDA");
}

/* It must be read right, with no doubt of any kind. */
static json_t *expect_read(struct scene scene, const char *layout)
{
    save_scene("scan.jpg", scene);
    json_t *sheet = solve_sheet("scan.jpg", layout);
    expect_answers(sheet, &scene);
    assert_int_equal(json_array_size(json_object_get(sheet, "doubts")), 0);
    return sheet;
}

static const char *id_of(const json_t *sheet, size_t place)
{
    return text_of(item_of(sheet, "questions", place), "id");
}

TEST(ids_follow_the_printed_numbers)
{
    struct style style = usual_style();
    style.counting = COUNTING_ACROSS;
    assert_string_equal(id_of(expect_read(sheet_in(style), NULL), 1), "q2");
    style.counting = COUNTING_DOWN;
    style.skipped = 48;
    assert_string_equal(id_of(expect_read(sheet_in(style), NULL), 0), "q49");
}

TEST(ids_run_on_where_a_section_starts_again)
{
    struct style style = usual_style();
    style.counting = COUNTING_SECTIONS;
    style.column_pitch = 65;
    assert_string_equal(id_of(expect_read(sheet_in(style), NULL), PLAIN_ROWS), "q16");
}

TEST(options_may_run_down)
{
    struct style style = usual_style();
    style.counting = COUNTING_BANDS;
    style.gap_every = 5;
    style.column_pitch = 60;
    expect_read(sheet_in(style), NULL);
    save_scene("blank.jpg", with_face(sheet_in(style), FACE_BLANK));
    expect_read(sheet_in(style), "blank.jpg");
}

TEST(boxes_may_be_cells_brackets_or_dashes)
{
    struct style style = usual_style();
    style.drawing = DRAWING_DASHES;
    expect_read(sheet_in(style), NULL);
    style.shape = SHAPE_RECTANGLE;
    style.drawing = DRAWING_TABLE;
    style.box = style.pitch;
    expect_read(sheet_in(style), NULL);
    style.drawing = DRAWING_BRACKETS;
    style.box = (struct point){3.4F, 3};
    expect_read(sheet_in(style), NULL);
}

TEST(a_form_with_no_numbers_is_read_and_its_layout_doubted_with_or_without_its_blank)
{
    struct style style = usual_style();
    style.counting = COUNTING_UNPRINTED;
    struct scene scene = sheet_in(style);
    save_scene("scan.jpg", scene);
    save_scene("blank.jpg", with_face(scene, FACE_BLANK));
    for (int i = 0; i < 2; i++) {
        json_t *sheet = solve_sheet("scan.jpg", i == 0 ? NULL : "blank.jpg");
        expect_answers_or_flags(sheet, &scene);
        assert_true(doubts_field(sheet, "layout"));
    }
    expect_contains(run_graderd(0, "omr", "learn", "blank.jpg", "-o", "form.json").err,
                    "no printed numbers bear this layout out");
    assert_false(doubts_field(solve_sheet("scan.jpg", "form.json"), "layout"));
}

TEST(a_fit_that_the_printed_numbers_contradict_is_not_believed)
{
    struct style style = usual_style();
    save_scene("blank.jpg", with_face(sheet_in(style), FACE_BLANK));
    run_graderd(0, "omr", "learn", "blank.jpg", "-o", "form.json");
    style.skipped = 1;
    save_scene("scan.jpg", sheet_in(style));
    assert_true(doubts_field(solve_sheet("scan.jpg", "form.json"), "layout"));
}

TEST(a_mirror_image_is_read_right_and_a_back_is_no_sheet)
{
    struct scene scene = sheet_in(usual_style());
    save_scene("blank.jpg", with_face(scene, FACE_BLANK));
    struct scene pages[] = {scene, with_face(scene, FACE_BACK)};
    pages[1].show_through = 0.4F;
    save_pdf("both.pdf", pages, 2);
    scene.is_mirrored = true;
    for (int i = 0; i < 2; i++) {
        const char *layout = i == 0 ? NULL : "blank.jpg";
        expect_read(scene, layout);
        json_t *result = solve("both.pdf", layout);
        assert_string_equal(pages_of(result, "sheets"), "1");
        assert_string_equal(pages_of(result, "rejected"), "");
    }
}

TEST(a_crop_that_is_tight_to_the_boxes_is_not_cut_off)
{
    struct scene scene = sheet_in(usual_style());
    const struct block *block = scene.form.layout->blocks;
    scene.feed.cut_off = 1 - (block_last(block).y + 0.7F * block->size.y) / scene.feed.glass.y;
    expect_read(scene, NULL);
}

TEST(a_number_is_found_by_its_printed_digits)
{
    struct style style = plain_form(10).style;
    style.digits = 7;
    struct scene scene = sheet_in(style);
    mark(&scene, "student", "0918273");
    assert_string_equal(text_of(expect_read(scene, NULL), "student"), "0918273");
    save_scene("blank.jpg", with_face(scene, FACE_BLANK));
    assert_string_equal(text_of(expect_read(scene, "blank.jpg"), "student"), "0918273");
}

TEST(crosses_ticks_and_rings_are_marks_where_they_are_usual)
{
    for (enum sign sign = SIGN_CROSS; sign < SIGN_COUNT; sign++) {
        struct scene scene = answered(quiz_form(), "ACEBDDA");
        scene.hand.sign = sign;
        mark(&scene, "student", "204137");
        mark(&scene, "version", "B");
        json_t *sheet = expect_read(scene, NULL);
        assert_string_equal(text_of(sheet, "student"), "204137");
        assert_string_equal(text_of(sheet, "version"), "B");
    }
}

TEST(a_number_with_no_answers_is_flagged)
{
    struct scene scene = answered(quiz_form(), " ");
    mark(&scene, "student", "204137");
    save_scene("scan.jpg", scene);
    assert_int_equal(expect_answers_or_flags(solve_sheet("scan.jpg", NULL), &scene), 1);
}

TEST(a_spoilt_code_is_named)
{
    struct scene scene = answered(quiz_form(), "ACEBD");
    scene.has_spoilt_code = true;
    save_scene("scan.jpg", scene);
    expect_contains(run_graderd(0, "solve", "omr", "scan.jpg").err, "QR code is unreadable");
    expect_answers_or_flags(solve_sheet("scan.jpg", NULL), &scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(ids_follow_the_printed_numbers),
        scratch_test(ids_run_on_where_a_section_starts_again),
        scratch_test(options_may_run_down),
        scratch_test(boxes_may_be_cells_brackets_or_dashes),
        scratch_test(
            a_form_with_no_numbers_is_read_and_its_layout_doubted_with_or_without_its_blank),
        scratch_test(a_fit_that_the_printed_numbers_contradict_is_not_believed),
        scratch_test(a_mirror_image_is_read_right_and_a_back_is_no_sheet),
        scratch_test(a_crop_that_is_tight_to_the_boxes_is_not_cut_off),
        scratch_test(a_number_is_found_by_its_printed_digits),
        scratch_test(crosses_ticks_and_rings_are_marks_where_they_are_usual),
        scratch_test(a_number_with_no_answers_is_flagged),
        scratch_test(a_spoilt_code_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
