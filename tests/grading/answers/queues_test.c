/* Queues with `tests`, through the real program. */
#include "harness/harness.h"

#include <signal.h>
#include <string.h>

#define ACCEPTED "accepted\n"
#define WRONG "wrong answer\n"
#define QUEUE(plugin) "[queue hw]\nplugin = " plugin "\ntests = tests\n"

static void run_once(int status, const char *config)
{
    write_config(config);
    run_graderd(status, "watch", "--config", CONFIG, "--once");
}

static const char *result(const char *name)
{
    return read_file(formatted("outbox/hw/%s", name));
}

TEST(a_submission_is_judged_by_the_given_answer_or_else_the_plugins)
{
    write_file("tests/01.in", VOTE_FOR_D);
    write_file("tests/02.in", VOTE_FOR_D);
    write_file("tests/02.ans", "overruled\n");
    drop("inbox/hw/7/01.out", " d\r\n");
    drop("inbox/hw/7/02 (1).TXT", "Overruled");
    drop("inbox/hw/8/01.txt", "R\n");
    drop("inbox/hw/8/02.out", "D\n");
    run_once(0, QUEUE("vote"));
    assert_string_equal(result("7/01.out.out"), ACCEPTED);
    assert_string_equal(result("7/02 (1).TXT.out"), ACCEPTED);
    assert_string_equal(result("8/01.txt.out"), WRONG "line 1, token 1: \"R\" is wrong\n");
    assert_string_equal(result("8/02.out.out"), WRONG "line 1, token 1: \"D\" is wrong\n");
}

TEST(full_feedback_shows_what_was_expected_and_numbers_may_be_near)
{
    write_file("tests/sign.in", HOTEL_LODGE);
    write_file("tests/pi.ans", "3.14159\n");
    drop("inbox/hw/7/sign.out", "HOTEL\n");
    drop("inbox/hw/7/pi.out", "3.1416\n");
    run_once(0, QUEUE("hotel") "feedback = full\nfloat_tolerance = 1e-4\n");
    assert_string_equal(result("7/sign.out.out"),
                        WRONG "line 1, token 1: \"HOTEL\" is wrong; expected \"LODGE\"\n");
    assert_string_equal(result("7/pi.out.out"), ACCEPTED);
}

TEST(an_answer_that_the_plugin_gives_in_parts_is_joined)
{
    write_file("tests/1.in", "ab");
    for (int student = 0; student < 10; student++) {
        drop(formatted("inbox/hw/%d/1.out", student), "1/2 a 2/2 b");
    }
    run_once(0, QUEUE("letters"));
    for (int student = 0; student < 10; student++) {
        assert_string_equal(list_files(formatted("outbox/hw/%d", student)), "1.out.out");
        assert_string_equal(result(formatted("%d/1.out.out", student)), ACCEPTED);
    }
}

TEST(a_plugins_own_check_decides)
{
    write_file("tests/1.in", "35\n");
    drop("inbox/hw/7/1.out", "\xEF\xBB\xBF"
                             "7\n");
    drop("inbox/hw/8/1.out", "6\n");
    run_once(0, QUEUE("divisor"));
    assert_string_equal(result("7/1.out.out"), ACCEPTED);
    assert_string_equal(result("8/1.out.out"), WRONG "6 won't do\n");
    drop("inbox/hw/9/1.out", "6\n");
    run_once(0, QUEUE("divisor") "feedback = full\n");
    assert_string_equal(result("9/1.out.out"), WRONG "6 won't do\n5 would\n");
    expect_contains(run_graderd(0, "plugin", "list", "--config", CONFIG).out, "extension  check/1");
}

TEST(a_test_is_solved_once_for_all_students)
{
    write_file("tests/1.in", "2\n");
    drop("inbox/hw/7/1.out", "0\n");
    drop("inbox/hw/8/1.out", "0\n");
    daemon_start_with_config(QUEUE("divisor") "feedback = full\n");
    const char *first = wait_for_file("outbox/hw/7/1.out.out");
    expect_contains(first, " would\n");
    expect_file("outbox/hw/8/1.out.out", first);
    drop("inbox/hw/9/1.out", "0\n");
    expect_file("outbox/hw/9/1.out.out", first);
}

TEST(a_crash_or_a_forgotten_verdict_is_the_judges_error)
{
    write_file("tests/crash.in", "0\n");
    write_file("tests/forgetful.in", "1\n");
    drop("inbox/hw/7/crash.out", "2\n");
    drop("inbox/hw/8/crash.out", "2\n");
    drop("inbox/hw/7/forgetful.out", "2\n");
    run_once(1, QUEUE("divisor") "feedback = full\n");
    expect_contains(result("7/crash.out.err"), "the judge's error: test crash is broken");
    expect_contains(result("8/crash.out.err"), "the plugin crashed");
    expect_contains(result("7/forgetful.out.err"), "the plugin gave no verdict");
}

TEST(a_mended_test_judges_what_is_retried)
{
    write_file("tests/01.in", VOTE_WITH_TYPO);
    drop("inbox/hw/7/01.out", "D\n");
    write_config(QUEUE("vote"));
    expect_contains(run_graderd(1, "watch", "--config", CONFIG, "--once").err, "01.in:2:3");
    expect_contains(result("7/01.out.err"), "the judge's error");
    assert_null(strstr(result("7/01.out.err"), "01.in:2:3"));
    write_file("tests/01.in", VOTE_FOR_D);
    run_graderd(0, "retry", "--config", CONFIG);
    run_once(0, QUEUE("vote"));
    assert_string_equal(result("7/01.out.out"), ACCEPTED);
}

TEST(a_stray_file_is_told_what_is_expected)
{
    write_file("tests/10.in", VOTE_FOR_D);
    write_file("tests/9.in", VOTE_FOR_D);
    drop("inbox/hw/7/11.out", "D\n");
    drop("inbox/hw/7/9.in", VOTE_FOR_D);
    drop("inbox/hw/9.out", "D\n");
    run_once(1, QUEUE("vote"));
    expect_contains(result("7/11.out.err"), "go in hw/STUDENT/ and are named 9.out, 10.out");
    expect_contains(result("7/9.in.err"), "the file's name is no test's");
    expect_contains(result("9.out.err"), "in a student's folder");
}

TEST(an_empty_submission_is_wrong_only_after_the_grace)
{
    write_file("tests/01.in", VOTE_FOR_D);
    daemon_start_with_config(QUEUE("vote") "grace = 1h\n");
    drop("inbox/hw/7/01.out", "");
    await_status("(grace)");
    assert_false(exists("outbox/hw/7/01.out.out"));
    write_config(QUEUE("vote") "grace = 100ms\n");
    kill(daemon_pid(), SIGHUP);
    expect_file("outbox/hw/7/01.out.out", WRONG "the answer is empty\n");
}

TEST(tests_change_only_on_a_reload)
{
    write_file("tests/01.ans", "old\n");
    daemon_start_with_config(QUEUE("vote"));
    write_file("tests/01.ans", "new\n");
    drop("inbox/hw/7/01.out", "old\n");
    expect_file("outbox/hw/7/01.out.out", ACCEPTED);
    kill(daemon_pid(), SIGHUP);
    WAIT_UNTIL(strstr(daemon_log(), "reloaded") != NULL);
    drop("inbox/hw/8/01.out", "new\n");
    expect_file("outbox/hw/8/01.out.out", ACCEPTED);
}

TEST(a_folder_without_clear_tests_is_refused_at_the_start)
{
    write_config(QUEUE("vote"));
    write_file("tests/README", "");
    expect_contains(run_graderd(2, "watch", "--config", CONFIG, "--once").err, "has no tests");
    write_file("tests/a.in", "");
    write_file("tests/A.IN", "");
    expect_contains(run_graderd(2, "watch", "--config", CONFIG, "--once").err, "has both");
}

TEST(the_gradebook_counts_each_students_latest_submission)
{
    write_file("tests/01.in", VOTE_FOR_D);
    write_file("tests/02.in", VOTE_FOR_R);
    drop("inbox/hw/7/01.out", "R\n");
    drop("inbox/hw/7/02.out", "R\n");
    drop("inbox/hw/8/01.out", "D\n");
    run_once(0, QUEUE("vote"));
    drop("inbox/hw/7/01 - Copy.txt", "D\n");
    run_once(0, QUEUE("vote"));
    const char *gradebook = result("gradebook.csv");
    expect_contains(gradebook, "student,name,score,max,percent,01,02");
    expect_contains(gradebook, "\n7,,2,2,100");
    expect_contains(gradebook, "\n8,,1,2,50");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_submission_is_judged_by_the_given_answer_or_else_the_plugins),
        system_test(full_feedback_shows_what_was_expected_and_numbers_may_be_near),
        system_test(an_answer_that_the_plugin_gives_in_parts_is_joined),
        system_test(a_plugins_own_check_decides),
        system_test(a_test_is_solved_once_for_all_students),
        system_test(a_crash_or_a_forgotten_verdict_is_the_judges_error),
        system_test(a_mended_test_judges_what_is_retried),
        system_test(a_stray_file_is_told_what_is_expected),
        system_test(an_empty_submission_is_wrong_only_after_the_grace),
        system_test(tests_change_only_on_a_reload),
        system_test(a_folder_without_clear_tests_is_refused_at_the_start),
        system_test(the_gradebook_counts_each_students_latest_submission),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
