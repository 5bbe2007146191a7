/* What a sheet earns under a key, and which key that is. */
#include "course.h"

TEST(each_kind_of_answer_earns_what_the_key_says)
{
    add_key("question,answer,points,penalty\n1,A\n2,B|D,2\n3,AC\n4,-\n5,E,1,0.25\n");
    add_sheet("all.jpg", "1", "", "A D AC B E");
    add_sheet("wrong.jpg", "2", "", "B A A B D");
    add_sheet("blank.jpg", "3", "", "- - - - -");
    add_sheet("several.jpg", "4", "", "AB BD ACD A DE");
    assert_string_equal(scores(), "1=5/5 2=-0.25/5 3=0/5 4=0/5");
}

TEST(several_rows_give_partial_credit)
{
    add_key("question,answer,points\n1,A,2\n1,B,0.5\n");
    add_sheet("a.jpg", "1", "", "A");
    add_sheet("b.jpg", "2", "", "B");
    add_sheet("c.jpg", "3", "", "C");
    assert_string_equal(scores(), "1=2/2 2=0.5/2 3=0/2");
}

TEST(tenths_add_up_exactly)
{
    add_key("question,answer,points\n1,A,0.1\n2,A,0.2\n");
    add_sheet("a.jpg", "1", "", "A A");
    assert_true(row_of("1")->score == 0.3);
}

TEST(with_no_key_there_are_no_scores_and_every_column)
{
    add_sheet("a.jpg", "1", "", "A B - -");
    assert_string_equal(scores(), "1=-");
    assert_int_equal(grade()->column_count, 4);
}

TEST(only_the_keys_questions_count_but_no_mark_is_hidden)
{
    add_key("AB");
    add_sheet("a.jpg", "1", "", "A B -? C? -");
    assert_string_equal(scores(), "1=2/2");
    const struct grades *grades = grade();
    assert_int_equal(grades->column_count, 3);
    assert_string_equal(grades->columns[2], "q4");
    assert_string_equal(grades->rows[0].marked[grades->rows[0].columns[2]], "C");
}

TEST(a_key_with_questions_that_the_sheet_lacks_gives_the_reason)
{
    add_key("ABC");
    add_sheet("a.jpg", "1", "", "A B");
    assert_string_equal(scores(), "1=-!");
    expect_contains(row_of("1")->review, "lacks: q3");
}

TEST(a_newer_key_replaces_only_the_versions_that_it_covers)
{
    add_sheet("a.jpg", "1", "A", "A A");
    add_sheet("b.jpg", "2", "B", "B B");
    add_key("question,answer,version\n1,A,A\n2,A,A\n1,B,B\n2,C,B\n");
    assert_string_equal(scores(), "1=2/2 2=1/2");
    add_key("question,answer,version\n1,B,B\n2,B,B\n");
    assert_string_equal(scores(), "1=2/2 2=2/2");

    const struct grades *grades = grade();
    assert_int_equal(grades->edit_count, 1);
    assert_string_equal(grades->edits[0].version, "B");
    assert_string_equal(grades->edits[0].after->id, "q2");
    assert_true(grades->rows[1].earlier_score == 1);

    add_key("AB");
    assert_string_equal(scores(), "1=1/2 2=1/2");
}

TEST(rows_are_sorted_by_number_then_name_with_unread_pages_last)
{
    add_unread_page("scan.pdf#2", "cut off");
    add_sheet("scan.pdf#10", "", "", "A");
    add_sheet("scan.pdf#3", "", "", "A");
    add_sheet("x.jpg", "10", "", "A");
    add_sheet("y.jpg", "9", "", "A");
    add_sheet("room 2/late.v2.jpg", "", "", "A");
    assert_string_equal(scores(), "9=- 10=- room 2/late.v2=- scan#3=- scan#10=- =-!");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        course_test(each_kind_of_answer_earns_what_the_key_says),
        course_test(several_rows_give_partial_credit),
        course_test(tenths_add_up_exactly),
        course_test(with_no_key_there_are_no_scores_and_every_column),
        course_test(only_the_keys_questions_count_but_no_mark_is_hidden),
        course_test(a_key_with_questions_that_the_sheet_lacks_gives_the_reason),
        course_test(a_newer_key_replaces_only_the_versions_that_it_covers),
        course_test(rows_are_sorted_by_number_then_name_with_unread_pages_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
