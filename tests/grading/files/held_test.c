/* The report shows each refused or waiting file until it is put right. */
#include "grading/outputs/browser.h"
#include "grading/records/actions.h"

#include <stdio.h>
#include <unistd.h>

#define CALM "Nothing needs a person"

static const char *report(void)
{
    browser_open("outbox/quiz/e/report.html");
    return browser_text("body");
}

static void grade_class(void)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/roster.csv", "ID\n11\n");
    hand_in("e/pile", "plain 11 A ABCD\n");
    run_once(0);
    expect_contains(report(), CALM);
}

TEST(a_refused_file_is_shown_until_it_is_replaced_or_dismissed)
{
    grade_class();
    hand_in("e/key.txt", "question,answer,points\n1,A,many\n");
    hand_in("e/corrections-TA2.csv", CORRECTIONS_HEADER "<b>99</b>,1,A\n");
    run_once(1);
    shell("rm -r state outbox");
    rebuild();
    expect_lacks(report(), CALM);
    expect_contains(browser_text("#held"), "cell C2");
    expect_contains(browser_text("#held"), "<b>99</b>");
    browser_photograph("held");

    hand_in("e/key.csv", "ABCD\n");
    run_once(0);
    expect_lacks(report(), "cell C2");
    browser_click("Go on without it");
    browser_click("Save");
    hand_in("e/corrections.csv", browser_download("corrections.csv"));
    run_once(0);
    expect_contains(report(), CALM);
}

TEST(a_waiting_file_is_shown_until_it_goes)
{
    grade_class();
    assert_int_equal(symlink("elsewhere", "inbox/quiz/e/link.pdf"), 0);
    daemon_start("-c", CONFIG);
    WAIT_UNTIL(count_in(read_file("outbox/quiz/e/report.html"), "link.pdf") > 0);
    expect_lacks(report(), CALM);
    expect_contains(browser_text("#held"), "it is a link");
    assert_int_equal(unlink("inbox/quiz/e/link.pdf"), 0);
    WAIT_UNTIL(count_in(read_file("outbox/quiz/e/report.html"), "link.pdf") == 0);
    expect_contains(report(), CALM);
}

TEST(a_query_is_confirmed_in_the_report)
{
    grade_class();
    hand_in("e/key.txt", "ABCH\n");
    run_once(0);
    expect_lacks(report(), CALM);
    expect_contains(browser_text("#case"), "H for q4");
    browser_photograph("query");
    browser_click("It is right as it is");
    browser_click("Save");
    hand_in("e/corrections.csv", browser_download("corrections.csv"));
    run_once(0);
    expect_contains(read_file("outbox/quiz/e/moodle.csv"), "11,,3");
}

static int end_sitting(void **state)
{
    browser_close();
    return harness_clean_up(state);
}

int main(void)
{
    if (!browser_is_installed()) {
        puts("skipped: chromium isn't on the PATH");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_refused_file_is_shown_until_it_is_replaced_or_dismissed,
                                        scratch_enter, end_sitting),
        cmocka_unit_test_setup_teardown(a_waiting_file_is_shown_until_it_goes, scratch_enter,
                                        end_sitting),
        cmocka_unit_test_setup_teardown(a_query_is_confirmed_in_the_report, scratch_enter,
                                        end_sitting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
