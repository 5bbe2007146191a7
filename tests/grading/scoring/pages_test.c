/* Pages that are joined into one student's sheet. */
#include "course.h"

#include <stdio.h>

/* Each has one question. Only the first has the student. */
static struct sheet *add_page(const char *source, const char *copy, size_t number,
                              const char *student, const char *marks)
{
    struct sheet *sheet = add_side(source, (struct side){copy, number, 3}, number, marks);
    sheet->student = student;
    return sheet;
}

/* Fronts and backs of somebody else's form, such as "1A 2B", in one file. A front's student is its
 * place. */
static void add_pile(const char *sides)
{
    static const char *const STUDENTS[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9"};
    for (size_t page = 0; sides[0] != '\0'; page++, sides += sides[2] != '\0' ? 3 : 2) {
        char source[32];
        snprintf(source, sizeof source, "pile.pdf#%zu", page + 1);
        add_side(source, (struct side){0}, sides[0] == '1' ? 1 : 2, (char[]){sides[1], '\0'})
            ->student = sides[0] == '1' ? STUDENTS[page] : "";
    }
}

TEST(a_copys_pages_join_from_any_file_and_take_corrections_by_any_name)
{
    add_key("ABC");
    add_page("x.pdf#1", "#1", 3, "", "C");
    add_page("x.pdf#2", "#2", 1, "22", "A");
    add_page("y.pdf#1", "#2", 3, "", "D");
    add_page("y.pdf#2", "#1", 1, "11", "A");
    add_page("z.jpg", "#1", 2, "", "E?");
    add_page("w.jpg", "#2", 2, "", "B");
    assert_string_equal(scores(), "11=2/3! 22=2/3");
    add_corrections("11,2,B\nx.pdf#2,3,C\nw.jpg,student,33\n");
    assert_string_equal(scores(), "11=3/3 33=3/3");
    add_corrections("33,ignore,yes\n");
    assert_string_equal(scores(), "11=3/3");
}

TEST(a_missing_page_is_one_case_until_it_comes_or_is_done_without)
{
    add_key("ABC");
    add_page("a", "#1", 1, "11", "A");
    add_page("b", "#1", 3, "", "C");
    add_page("c", "#2", 2, "", "B")->asks_for_student = true;
    assert_string_equal(row_of("11")->review, "page 2 is missing");
    assert_string_equal(row_of("c")->review, "copy #2: pages 1, 3 are missing");
    add_corrections("11,pages,yes\nc,ignore,yes\n");
    assert_string_equal(scores(), "11=2/3");
    add_page("d", "#1", 2, "", "B");
    assert_string_equal(scores(), "11=3/3");
}

TEST(a_doubled_page_needs_one_scan_ignored)
{
    add_key("ABC");
    add_page("a", "11", 1, "11", "A");
    add_page("b", "11", 2, "11", "D");
    add_page("c", "11", 3, "11", "C");
    add_page("d", "11", 2, "11", "B");
    add_corrections("11,pages,yes\n");
    assert_string_equal(row_of("11")->review, "page 2 is doubled: b and d");
    add_corrections("b,ignore,yes\n");
    assert_string_equal(scores(), "11=3/3");
}

TEST(a_copy_that_was_printed_twice_goes_by_order)
{
    add_key("ABC");
    add_page("x.pdf#1", "#1", 1, "11", "A");
    add_page("x.pdf#2", "#1", 2, "", "B");
    add_page("x.pdf#3", "#1", 3, "", "C");
    add_page("x.pdf#4", "#1", 1, "22", "A");
    add_page("x.pdf#5", "#1", 2, "", "D");
    add_page("x.pdf#6", "#1", 3, "", "D");
    assert_string_equal(scores(), "11=3/3 22=1/3");
}

TEST(stray_pages_and_extra_paper_are_attached)
{
    add_key("ABC");
    add_page("x.pdf#1", NULL, 1, "11", "A");
    add_page("x.pdf#2", NULL, 2, "", "B");
    add_unread_page("x.pdf#3", "no boxes");
    add_page("y.jpg", NULL, 3, "", "C");
    expect_contains(row_of("y")->review, "stray page 3");
    expect_contains(refusal_of("11,attach,11\n"), "is no page");
    add_corrections("y.jpg,attach,11\nx.pdf#3,attach,x.pdf#1\n");
    assert_string_equal(scores(), "11=3/3");
    assert_int_equal(sheet_page_count(row_of("11")->sheet), 4);
    add_corrections("y.jpg,attach,auto\n");
    assert_string_equal(row_of("11")->review, "page 3 is missing");
}

TEST(two_sides_join_by_their_order_which_the_report_says_once)
{
    add_key("AB");
    add_pile("1A 2B 1A 2C 1D 1A 2B 2B");
    assert_string_equal(scores(), "1=2/2 3=1/2 5=-! 6=2/2 pile#8=-!");
    assert_int_equal(grade()->remark_count, 1);
}

TEST(a_pile_that_was_scanned_from_its_last_side_joins_too)
{
    add_key("AB");
    add_pile("2B 1A 2C 1A");
    assert_string_equal(scores(), "2=2/2 4=1/2");
}

TEST(leaves_that_were_turned_over_give_nobody_anothers_back)
{
    add_key("AB");
    add_pile("1A 2B 2C 1A 2B 1A 1A 2B");
    assert_string_equal(scores(), "1=2/2 4=2/2! 6=-! 7=2/2 pile#3=-!");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        course_test(a_copys_pages_join_from_any_file_and_take_corrections_by_any_name),
        course_test(a_missing_page_is_one_case_until_it_comes_or_is_done_without),
        course_test(a_doubled_page_needs_one_scan_ignored),
        course_test(a_copy_that_was_printed_twice_goes_by_order),
        course_test(stray_pages_and_extra_paper_are_attached),
        course_test(two_sides_join_by_their_order_which_the_report_says_once),
        course_test(a_pile_that_was_scanned_from_its_last_side_joins_too),
        course_test(leaves_that_were_turned_over_give_nobody_anothers_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
