/* A page is read where its layout fits the whole of it, and otherwise rejected. */
#include "simulated.h"
#include "simulator/encode.h"

#include <string.h>

#define BLANK "blank.jpg"
#define NOT_READ "page 1 was not read"

static struct scene plain_sheet(int rows)
{
    return answered(plain_form(rows), "ACEBDDA");
}

static void expect_rejected(struct scene scene, const char *words)
{
    save_scene(BLANK, with_face(plain_sheet(PLAIN_ROWS), FACE_BLANK));
    save_scene("scan.jpg", scene);
    expect_failure("scan.jpg", BLANK, words);
}

static void expect_read(struct scene scene)
{
    save_scene(BLANK, with_face(plain_sheet(PLAIN_ROWS), FACE_BLANK));
    save_scene("scan.jpg", scene);
    expect_answers(solve_sheet("scan.jpg", BLANK), &scene);
}

/* The place on the paper, from its top, of a row of the first column. */
static float row_height(const struct scene *scene, float row)
{
    return block_at(&scene->form.layout->blocks[0], row, 0).y;
}

TEST(a_page_shifted_by_just_a_row_and_a_column_is_read_right)
{
    struct scene scene = plain_sheet(PLAIN_ROWS);
    scene.feed.shift = scene.form.style.pitch;
    expect_read(scene);
}

TEST(a_page_that_the_feeder_stretched_is_read_to_its_foot)
{
    struct scene scene = plain_sheet(PLAIN_ROWS);
    scene.feed.stretch = scene.form.style.pitch.y;
    scene.feed.wobble = 0.5F;
    expect_read(scene);
}

TEST(a_form_with_a_row_more_is_rejected)
{
    expect_rejected(plain_sheet(PLAIN_ROWS + 1), "another form");
}

TEST(a_form_with_a_row_fewer_is_rejected)
{
    expect_rejected(plain_sheet(PLAIN_ROWS - 1), "another form");
}

TEST(a_form_with_an_option_more_or_fewer_is_rejected)
{
    for (int options = 4; options <= 6; options += 2) {
        struct style style = plain_form(PLAIN_ROWS).style;
        style.options = options;
        expect_rejected(answered(form_foreign(style, lasting()), "ABCD"), "another form");
    }
}

TEST(a_page_without_its_first_row_is_rejected)
{
    struct scene scene = plain_sheet(PLAIN_ROWS);
    scene.feed.shift.y = -row_height(&scene, 0.5F);
    expect_rejected(scene, "cut off");
}

TEST(a_page_without_its_last_row_is_rejected)
{
    struct scene scene = plain_sheet(PLAIN_ROWS);
    scene.feed.cut_off = 1 - row_height(&scene, PLAIN_ROWS - 1.5F) / scene.feed.glass.y;
    expect_rejected(scene, "cut off");
}

TEST(a_page_cut_through_its_rows_is_rejected_with_no_layout_too)
{
    struct scene scene = plain_sheet(PLAIN_ROWS);
    scene.feed.cut_off = 1 - row_height(&scene, PLAIN_ROWS - 3) / scene.feed.glass.y;
    save_scene("scan.jpg", scene);
    expect_failure("scan.jpg", NULL, "cut off");
}

TEST(the_wrong_form_is_rejected)
{
    expect_rejected(answered(quiz_form(), "ABCDE"), "another form");
    expect_failure("scan.jpg", "open-mcr-75", NOT_READ);
}

TEST(our_own_sheet_is_no_other_form_with_as_many_questions)
{
    struct design design = design_usual(PAPER_LETTER, 75);
    save_scene("scan.jpg", answered(form_own(design, lasting()), "ABCDE"));
    expect_failure("scan.jpg", "open-mcr-75", NOT_READ);
    design.questions = 2 * PLAIN_ROWS;
    expect_rejected(answered(form_own(design, lasting()), "ABCDE"), "another form");
}

TEST(a_pre_identified_sheet_is_read_by_its_blank)
{
    struct design design = quiz_form().design;
    design.student = "007";
    struct scene scene = answered(form_own(design, lasting()), "ABCDE");
    save_scene(BLANK, with_face(answered(quiz_form(), "A"), FACE_BLANK));
    save_scene("scan.jpg", scene);
    json_t *sheet = solve_sheet("scan.jpg", BLANK);
    expect_answers(sheet, &scene);
    assert_string_equal(text_of(sheet, "student"), "007");
}

/* Growing the grid again from each of its squares would outlast any timeout. */
TEST(squared_paper_with_more_boxes_than_any_form_is_rejected)
{
    const int side = 1500;
    const int margin = 60;
    const int pitch = 12;
    struct image page = image_new(lasting(), side, side);
    memset(page.pixels, IMAGE_WHITE, (size_t)side * (size_t)side);
    for (int y = margin; y <= side - margin; y++) {
        for (int x = margin; x <= side - margin; x++) {
            image_row(&page, y)[x] = x % pitch == 0 || y % pitch == 0 ? 0 : IMAGE_WHITE;
        }
    }
    save_bytes("scan.png", encode_png(&page, true, lasting()));
    expect_failure("scan.png", NULL, "no grid of answer boxes");
}

TEST(the_other_pages_of_a_file_with_bad_ones_are_read)
{
    struct scene pages[] = {with_face(plain_sheet(PLAIN_ROWS), FACE_COVER), plain_sheet(PLAIN_ROWS),
                            plain_sheet(PLAIN_ROWS), answered(quiz_form(), "A"),
                            answered(plain_form(PLAIN_ROWS), "EDC")};
    pages[2].feed.cut_off = 0.5F;
    save_scene(BLANK, with_face(pages[1], FACE_BLANK));
    save_pdf("scan.pdf", pages, COUNT_OF(pages));
    json_t *result = solve("scan.pdf", BLANK);
    assert_string_equal(pages_of(result, "sheets"), "2 5");
    assert_string_equal(pages_of(result, "rejected"), "1 3 4");
    expect_answers(item_of(result, "sheets", 0), &pages[1]);
    expect_answers(item_of(result, "sheets", 1), &pages[4]);
    expect_contains(text_of(item_of(result, "rejected", 1), "reason"), "cut off");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_page_shifted_by_just_a_row_and_a_column_is_read_right),
        scratch_test(a_page_that_the_feeder_stretched_is_read_to_its_foot),
        scratch_test(a_form_with_a_row_more_is_rejected),
        scratch_test(a_form_with_a_row_fewer_is_rejected),
        scratch_test(a_form_with_an_option_more_or_fewer_is_rejected),
        scratch_test(a_page_without_its_first_row_is_rejected),
        scratch_test(a_page_without_its_last_row_is_rejected),
        scratch_test(a_page_cut_through_its_rows_is_rejected_with_no_layout_too),
        scratch_test(the_wrong_form_is_rejected),
        scratch_test(our_own_sheet_is_no_other_form_with_as_many_questions),
        scratch_test(a_pre_identified_sheet_is_read_by_its_blank),
        scratch_test(squared_paper_with_more_boxes_than_any_form_is_rejected),
        scratch_test(the_other_pages_of_a_file_with_bad_ones_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
