/* Every kind of correction, and what each may name. */
#include "course.h"

TEST(the_later_correction_wins_and_auto_withdraws_it)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A C?");
    add_corrections("a.jpg,2,B\n");
    assert_string_equal(scores(), "1=2/2");
    add_corrections("1,1,-\n");
    assert_string_equal(scores(), "1=1/2");
    add_corrections("A.JPG,1,auto\na.jpg#1,2,auto\n");
    assert_string_equal(scores(), "1=1/2!");
}

TEST(a_corrected_number_holds_for_a_second_scan_and_a_second_drop)
{
    add_key("AB");
    set_roster("student,name\n12,First\n");
    add_sheet("scan.pdf#1", "21", "", "A C?");
    add_corrections("21,student,12\n12,2,B\n");
    add_sheet("scan~2.pdf#1", "21", "", "A C?");
    assert_string_equal(scores(), "12=2/2");
    add_corrections("21,student,12\n12,2,B\nscan.pdf#1,ignore,yes\n");
    assert_string_equal(scores(), "12=2/2");
    assert_string_equal(row_of("12")->sheet->source, "scan~2.pdf#1");
}

TEST(two_scans_that_a_correction_makes_alike_count_once)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A -?");
    add_sheet("b.jpg", "1", "", "A B?");
    add_corrections("a.jpg,2,B\n");
    assert_string_equal(scores(), "1=2/2");
}

TEST(ignore_takes_a_page_or_a_file_out_and_puts_it_back)
{
    add_sheet("scan.pdf#1", "1", "", "A");
    add_sheet("scan.pdf#2", "2", "", "A");
    add_unread_page("scan.pdf#3", "a cover");
    add_corrections("scan.pdf#3,ignore,yes\n");
    assert_string_equal(scores(), "1=- 2=-");
    add_corrections("scan.pdf,ignore,yes\n");
    assert_string_equal(scores(), "");
    assert_int_equal(grade()->ignored_count, 3);
    add_corrections("2,ignore,no\n");
    assert_string_equal(scores(), "2=-");
}

TEST(an_adjustment_survives_a_regrade_and_is_not_added_twice)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A C");
    add_corrections("1,adjust,0.5\n");
    add_corrections("1,adjust,0.5\n");
    assert_string_equal(scores(), "1=1.5/2");
    add_key("CC");
    add_corrections("a.jpg,adjust,-1\n");
    assert_string_equal(scores(), "1=0/2");
}

TEST(a_score_needs_no_sheet_and_outlasts_one)
{
    add_key("AB");
    set_roster("student,name\n007,First\n8,Second\n");
    add_corrections("7,score,1.5\n");
    assert_string_equal(scores(), "007=1.5/2 8=-");
    add_sheet("late.jpg", "7", "", "A B?");
    assert_string_equal(scores(), "007=1.5/2 8=-");
    add_corrections("late.jpg,score,auto\n");
    assert_string_equal(scores(), "007=2/2! 8=-");
}

TEST(an_unread_page_can_be_given_a_student_and_a_score)
{
    add_key("AB");
    set_roster("student,name\n1,First\n");
    add_unread_page("torn.jpg", "cut off");
    expect_contains(refusal_of("torn.jpg,1,A\n"), "couldn't be read");
    add_corrections("torn.jpg,student,1\ntorn.jpg,score,2\n");
    assert_string_equal(scores(), "1=2/2");
}

TEST(a_number_that_is_not_on_the_roster_stays_flagged_unless_it_is_confirmed)
{
    set_roster("student,name\n1,First\n");
    add_sheet("a.jpg", "5", "", "A");
    add_corrections("a.jpg,student,6\n");
    assert_string_equal(scores(), "1=- 6=-!");
    add_corrections("a.jpg,student,5\n");
    assert_string_equal(scores(), "1=- 5=-");
}

TEST(a_source_that_matches_nothing_or_too_much_is_refused)
{
    set_roster("student,name\n1,First\n3,Third\n");
    add_sheet("scan.pdf#1", "1", "", "A");
    add_sheet("scan.pdf#2", "1", "", "B");
    expect_contains(refusal_of("source,question,answer\n2,score,1\n"), "cell A2: no sheet");
    expect_contains(refusal_of("3,1,A\n"), "has no sheet");
    expect_contains(refusal_of("1,1,A\n"), "more than one sheet");
    expect_contains(refusal_of("scan.pdf,1,A\n"), "has 2 sheets");
    expect_contains(refusal_of("scan.pdf#1,2,A\n"), "no question q2");
    expect_contains(refusal_of("scan.pdf#1,1,F\n"), "\"F\" isn't among");
    add_corrections("scan.pdf#2,ignore,yes\n1,1,C\n");
    assert_string_equal(row_of("1")->marked[0], "C");
}

TEST(a_correction_keeps_its_sheet_when_a_rival_comes_later)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A C");
    add_corrections("1,2,B\n");
    add_sheet("b.jpg", "1", "", "C C");
    assert_string_equal(scores(), "1=2/2! 1=0/2!");
}

TEST(a_number_that_a_person_gave_can_be_confirmed_too)
{
    set_roster("student,name\n1,First\n");
    add_sheet("a.jpg", "", "", "A");
    add_corrections("a.jpg,student,6\n");
    assert_string_equal(scores(), "1=- 6=-!");
    add_corrections("a.jpg,student,6\n");
    assert_string_equal(scores(), "1=- 6=-");
    add_corrections("a.jpg,student,7\n");
    assert_string_equal(scores(), "1=- 7=-!");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        course_test(the_later_correction_wins_and_auto_withdraws_it),
        course_test(a_corrected_number_holds_for_a_second_scan_and_a_second_drop),
        course_test(two_scans_that_a_correction_makes_alike_count_once),
        course_test(ignore_takes_a_page_or_a_file_out_and_puts_it_back),
        course_test(an_adjustment_survives_a_regrade_and_is_not_added_twice),
        course_test(a_score_needs_no_sheet_and_outlasts_one),
        course_test(an_unread_page_can_be_given_a_student_and_a_score),
        course_test(a_number_that_is_not_on_the_roster_stays_flagged_unless_it_is_confirmed),
        course_test(a_source_that_matches_nothing_or_too_much_is_refused),
        course_test(a_correction_keeps_its_sheet_when_a_rival_comes_later),
        course_test(a_number_that_a_person_gave_can_be_confirmed_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
