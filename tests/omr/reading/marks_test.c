/* What counts as a mark, and what a number's marks mean. */
#include "simulated.h"

/* On the project's own sheet, and on a form whose layout must be guessed. */
static const char *flags_on_any_form(const char *answers, const char *second_question,
                                     struct exposure exposure)
{
    struct scene scenes[] = {answered(quiz_form(), answers),
                             answered(plain_form(PLAIN_ROWS), answers)};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        mark(&scenes[i], "q2", second_question);
        scenes[i].hand.implement = IMPLEMENT_PENCIL;
        scenes[i].hand.nib.darkness = 0.6F;
        scenes[i].exposure = exposure;
    }
    save_pdf("scan.pdf", scenes, COUNT_OF(scenes));
    json_t *result = solve("scan.pdf", NULL);
    assert_string_equal(pages_of(result, "sheets"), "1 2");
    return formatted("%zu %zu", expect_answers_or_flags(item_of(result, "sheets", 0), &scenes[0]),
                     expect_answers_or_flags(item_of(result, "sheets", 1), &scenes[1]));
}

static void expect_read_on_any_form(const char *answers, const char *second_question,
                                    struct exposure exposure)
{
    assert_string_equal(flags_on_any_form(answers, second_question, exposure), "0 0");
}

TEST(a_wholly_blank_sheet_has_no_marks_and_one_flag)
{
    assert_string_equal(flags_on_any_form(" ", "", exposure_perfect()), "1 1");
}

TEST(an_unanswered_question_has_no_marks)
{
    expect_read_on_any_form("ACEBD", "", exposure_perfect());
}

TEST(a_column_of_marks_is_not_taken_for_print)
{
    expect_read_on_any_form("A", "A", exposure_perfect());
}

TEST(a_question_may_have_every_box_filled)
{
    assert_string_equal(flags_on_any_form("ACEBD", "ABCDE", exposure_perfect()), "0 1");
}

TEST(a_dark_scan_fills_no_empty_box)
{
    struct exposure dark = exposure_perfect();
    dark.gamma = 2.5F;
    dark.white = 170;
    expect_read_on_any_form("ACEBD", "", dark);
}

TEST(a_pale_scan_loses_no_pencil)
{
    struct exposure pale = exposure_perfect();
    pale.gamma = 0.7F;
    pale.black = 120;
    expect_read_on_any_form("ACEBD", "", pale);
}

static json_t *read_number(const char *digits, uint64_t more_in_second_column)
{
    struct scene scene = answered(quiz_form(), "ACEBD");
    mark(&scene, FIELD_STUDENT, digits);
    response_find(&scene.response, FIELD_STUDENT)->choices[1].meant |= more_in_second_column;
    save_scene("scan.jpg", scene);
    return solve_sheet("scan.jpg", NULL);
}

TEST(empty_columns_at_the_ends_of_a_number_are_dropped_but_zeros_are_not)
{
    json_t *sheet = read_number(" 070  ", 0);
    assert_string_equal(text_of(sheet, "student"), "070");
    assert_false(doubts_field(sheet, "student"));
}

TEST(a_gap_in_a_number_is_a_doubt)
{
    assert_true(doubts_field(read_number("12 456", 0), "student"));
}

TEST(two_marks_in_a_digit_are_a_doubt)
{
    assert_true(doubts_field(read_number("123456", 1U << 7), "student"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_wholly_blank_sheet_has_no_marks_and_one_flag),
        scratch_test(an_unanswered_question_has_no_marks),
        scratch_test(a_column_of_marks_is_not_taken_for_print),
        scratch_test(a_question_may_have_every_box_filled),
        scratch_test(a_dark_scan_fills_no_empty_box),
        scratch_test(a_pale_scan_loses_no_pencil),
        scratch_test(empty_columns_at_the_ends_of_a_number_are_dropped_but_zeros_are_not),
        scratch_test(a_gap_in_a_number_is_a_doubt),
        scratch_test(two_marks_in_a_digit_are_a_doubt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
