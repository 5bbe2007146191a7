/* Every case that needs a person. */
#include "course.h"

#define TWO_VERSIONS                                                                               \
    "question,answer,version\n1,A,A\n2,A,A\n3,A,A\n4,A,A\n1,B,B\n2,B,B\n3,B,B\n4,B,B\n"

TEST(a_doubtful_mark_is_flagged_and_still_scored)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A B?");
    assert_string_equal(scores(), "1=2/2!");
    assert_string_equal(row_of("1")->review, "doubtful mark: q2");
}

TEST(the_roster_names_students_and_lists_those_with_no_sheet)
{
    add_key("A");
    set_roster("student,name\n123,First\n456,Second\n789,Third\n");
    add_sheet("a.jpg", "00123", "", "A");
    add_sheet("789.jpg", "", "", "A");
    add_sheet("b.jpg", "465", "", "A");
    add_sheet("c.jpg", "", "", "A");
    assert_string_equal(scores(), "123=1/1 456=- 465=1/1! 789=1/1 c=1/1!");
    assert_string_equal(row_of("123")->name, "First");
    assert_int_equal(row_of("465")->concerns, CONCERN_UNKNOWN_STUDENT);
    assert_int_equal(row_of("c")->concerns, CONCERN_NO_STUDENT);
}

TEST(a_missing_number_matters_only_where_one_is_expected)
{
    add_sheet("plain.jpg", "", "", "A");
    add_sheet("asks.jpg", "", "", "A")->asks_for_student = true;
    add_sheet("unsure.jpg", "7", "", "A")->student_doubt = true;
    assert_string_equal(scores(), "7=-! asks=-! plain=-");
}

TEST(a_sheet_scanned_twice_counts_once_and_a_sure_scan_settles_a_doubt)
{
    add_key("AB");
    add_sheet("scan.pdf#1", "1", "", "A? B");
    add_sheet("scan~2.pdf#1", "1", "", "A B");
    assert_string_equal(scores(), "1=2/2");
    assert_string_equal(row_of("1")->sheet->source, "scan.pdf#1");
    assert_int_equal(grade()->summary.count, 1);
}

TEST(two_different_sheets_for_one_student_stay_out_of_the_statistics)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A B");
    add_sheet("b.jpg", "1", "", "A C");
    add_sheet("c.jpg", "2", "", "C C");
    assert_string_equal(scores(), "1=2/2! 1=1/2! 2=0/2");
    expect_contains(row_of("1")->review, "b.jpg");
    assert_int_equal(grade()->summary.count, 1);
    assert_int_equal(grade()->analyses[0].items[0].choices[0].count, 0);
}

TEST(a_version_that_is_missing_unknown_or_unlikely_is_flagged)
{
    add_key(TWO_VERSIONS);
    add_sheet("a.jpg", "1", "", "A A A A");
    add_sheet("b.jpg", "2", "C", "A A A A");
    add_sheet("c.jpg", "3", "A", "B B B B");
    add_sheet("d.jpg", "4", "A", "B B A C");
    add_sheet("e.jpg", "5", "B", "B B B B")->version_doubt = true;
    assert_string_equal(scores(), "1=-! 2=-! 3=0/4! 4=1/4 5=4/4!");
    assert_int_equal(row_of("1")->concerns, CONCERN_NO_VERSION);
    assert_int_equal(row_of("2")->concerns, CONCERN_NO_KEY);
    assert_string_equal(row_of("3")->better_version, "B");
    add_corrections("a.jpg,version,A\n3,version,A\ne.jpg,version,B\n");
    assert_string_equal(scores(), "1=4/4 2=-! 3=0/4 4=1/4 5=4/4");
}

TEST(versions_do_not_matter_under_a_key_that_has_none)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A B")->version_doubt = true;
    add_sheet("b.jpg", "2", "D", "A B");
    assert_string_equal(scores(), "1=2/2 2=2/2");
}

TEST(a_sheet_with_another_title_is_flagged_until_it_is_kept)
{
    add_sheet("a.jpg", "1", "", "A")->title = "quiz";
    add_sheet("b.jpg", "2", "", "A")->title = "midterm";
    add_sheet("c.jpg", "3", "", "A")->title = "midterm";
    assert_string_equal(scores(), "1=-! 2=- 3=-");
    add_corrections("a.jpg,ignore,no\n");
    assert_string_equal(scores(), "1=- 2=- 3=-");
}

TEST(a_sheet_is_still_a_rival_once_its_second_scan_is_corrected)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A A");
    add_sheet("b.jpg", "1", "", "A B");
    add_sheet("again.jpg", "1", "", "A -?");
    add_corrections("again.jpg,2,B\n");
    assert_string_equal(scores(), "1=1/2! 1=2/2!");
}

TEST(a_title_in_other_letter_case_does_not_flag_the_rest)
{
    add_sheet("a.jpg", "1", "", "A")->title = "Midterm";
    add_sheet("b.jpg", "2", "", "A")->title = "Midterm";
    add_sheet("c.jpg", "3", "", "A")->title = "midterm";
    assert_string_equal(scores(), "1=- 2=- 3=-!");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        course_test(a_doubtful_mark_is_flagged_and_still_scored),
        course_test(the_roster_names_students_and_lists_those_with_no_sheet),
        course_test(a_missing_number_matters_only_where_one_is_expected),
        course_test(a_sheet_scanned_twice_counts_once_and_a_sure_scan_settles_a_doubt),
        course_test(two_different_sheets_for_one_student_stay_out_of_the_statistics),
        course_test(a_version_that_is_missing_unknown_or_unlikely_is_flagged),
        course_test(versions_do_not_matter_under_a_key_that_has_none),
        course_test(a_sheet_with_another_title_is_flagged_until_it_is_kept),
        course_test(a_sheet_is_still_a_rival_once_its_second_scan_is_corrected),
        course_test(a_title_in_other_letter_case_does_not_flag_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
