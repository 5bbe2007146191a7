/* The pages in a real browser. Starting one is slow, so each test follows a whole sitting. */
#include "browser.h"
#include "written.h"

#include <stdio.h>

#define HOSTILE "<img src=x onerror=alert(1)></script>"

static void open_report(void)
{
    written(output_report, "report.html");
    browser_open("report.html");
}

static void expect_case(const char *title, const char *picture)
{
    expect_starts_with(browser_text("#case h3"), title);
    browser_photograph(picture);
}

static void add_a_case_of_each_kind(void)
{
    const char *roster = "student,name\n1000," HOSTILE "\n";
    for (int i = 1; i <= 12; i++) {
        roster = formatted("%s%d,Student %02d\n", roster, 1000 + i, i);
    }
    set_roster(formatted("%s4567,Student 13\n", roster));
    add_key("question,answer,version\n1,A,A\n2,B,A\n3,C,A\n4,D,A\n1,D,B\n2,C,B\n3,B,B\n4,A,B\n");
    add_sheet("=a,b.jpg", "1000", "A", "B? B? C? D?")->title = "Midterm";
    add_sheet("s.pdf#1", "1001", "A", "A B C D")->title = "Midterm";
    add_sheet("again.pdf#1", "1001", "A", "A B C D")->title = "Midterm";
    add_sheet("s.pdf#2", "1001", "A", "A B C E");
    add_sheet("s.pdf#3", "1002", "A", "A B C D");
    add_sheet("s.pdf#4", "1002", "A", "A B E E");
    add_sheet("s.pdf#5", "1003", "", "A B C D");
    add_sheet("s.pdf#6", "1004", "A", "D C B A");
    add_sheet("s.pdf#7", "1005", "A", "A B C D")->title = "Final";
    add_sheet("s.pdf#8", "1006", "A", "A B");
    add_sheet("s.pdf#9", "1007", "A", "A B C D")->student_doubt = true;
    add_sheet("s.pdf#10", "4657", "A", "A B C D");
    add_sheet("s.pdf#11", "", "A", "A B C D")->asks_for_student = true;
    add_unread_page("s.pdf#12", "no form was found");
    add_unread_page("menu.pdf", HOSTILE);
}

static void settle_marks(void)
{
    expect_case("Question 1", "marks");
    expect_contains(browser_text("#case h3"), HOSTILE);
    browser_type("e");
    browser_press("z", CONTROL);
    browser_type("a-");
    browser_press("C", SHIFT);
    browser_press("A", SHIFT);
    browser_press("Enter", PLAIN);
    browser_press("ArrowLeft", PLAIN);
    expect_contains(browser_text("#case"), "✓ AC");
    browser_press("ArrowRight", PLAIN);
    browser_press("Enter", PLAIN);
}

static void settle_sheets(void)
{
    expect_case("2 sheets", "rivals");
    browser_type("2");
    browser_click("It is another");
    browser_click("1008");
    expect_case("Version", "version");
    browser_type("a");
    expect_contains(browser_text("#case"), "fit version B");
    browser_click("B");
    expect_case("Another exam?", "title");
    browser_press("Enter", PLAIN);
    expect_case("Questions missing", "lack");
    browser_type("1.5");
    browser_press("Enter", PLAIN);
}

static void settle_students(void)
{
    expect_case("Student number", "number");
    browser_press("Enter", PLAIN);
    expect_case("Unknown student", "unknown");
    assert_string_equal(browser_text(".offers button"), "4567 · Student 13");
    browser_click("4567");
    browser_type("stu 09");
    expect_case("No student number", "search");
    browser_press("Enter", PLAIN);
    browser_click("1010");
    browser_type("-1");
    expect_case("Unreadable page", "unreadable");
    browser_press("Enter", PLAIN);
    browser_press("Delete", PLAIN);
}

TEST(every_kind_of_case_is_settled_and_saved_as_corrections)
{
    add_a_case_of_each_kind();
    open_report();
    settle_marks();
    browser_open("report.html");
    expect_starts_with(browser_text("#progress"), "4 of ");
    settle_sheets();
    settle_students();
    expect_starts_with(browser_text("#progress"), "All settled");
    browser_click("Save");
    const char *corrections = browser_download("corrections.csv");
    expect_starts_with(corrections, "source,question,answer\n\"'=a,b.jpg\",q1,A\n");
    add_corrections(corrections);
    assert_string_equal(scores(), "1000=2/4 1001=3/4 1002=4/4 1003=4/4 1004=4/4 1005=4/4 "
                                  "1006=1.5/4 1007=4/4 1008=2/4 1009=4/4 1010=-1/4 1011=- 1012=- "
                                  "4567=4/4");
    open_report();
    expect_contains(browser_text("#calm"), "Nothing needs a person");
    expect_contains(browser_text("#aside"), "menu.pdf");
    assert_string_equal(browser_value("Object.values(localStorage).join()"), "");
}

TEST(the_pages_show_a_changed_key_the_statistics_and_a_students_result)
{
    add_sheet("a.jpg", "1", "", "A B C");
    add_sheet("b.jpg", "2", "", "A D -");
    open_report();
    expect_contains(browser_text("#no-key"), "inbox/omr/midterm/");

    add_key("ADC");
    add_key("ABC");
    exam_details()->settings.title = HOSTILE;
    open_report();
    browser_photograph("change");
    assert_string_equal(browser_text("h1"), HOSTILE);
    expect_contains(browser_text("#change"), "changed 1 question and moved 2 scores");
    expect_contains(browser_text("#change"), "2\tD\tB");
    expect_contains(browser_text("#change"), "1\t2\t3\t+1");
    expect_contains(browser_text("#scores"), "Mean\n2\n");
    assert_string_equal(browser_text(".earns"), "A 2 ✓");

    handed_back("2", HAND_BACK_FULL, "2.html");
    browser_open("2.html");
    assert_string_equal(browser_text("#score"), "1 of 3 · 33.3%");
    expect_contains(browser_text("#answers"), "2\tD\tB\t✗ wrong\t0");
    handed_back("2", HAND_BACK_MARKS, "2.html");
    browser_open("2.html");
    expect_contains(browser_text("#answers"), "blank");
}

static int end_sitting(void **state)
{
    browser_close();
    return written_end(state);
}

#define sitting(name) cmocka_unit_test_setup_teardown(name, written_start, end_sitting)

int main(void)
{
    if (!browser_is_installed()) {
        puts("skipped: chromium isn't on the PATH");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        sitting(every_kind_of_case_is_settled_and_saved_as_corrections),
        sitting(the_pages_show_a_changed_key_the_statistics_and_a_students_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
