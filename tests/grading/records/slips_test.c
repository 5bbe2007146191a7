/* A person's slip can be undone. */
#include "actions.h"

#define PLAIN_SHEET "plain 11 A ABCD\n"
#define ODD_SHEET "odd 22 A ABEE\n"
#define OUTPUTS "outbox/quiz/e/gradebook.* outbox/quiz/e/report.html outbox/quiz/e/students"

static void grade_exam(void)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/exam.ini", "hand_back = marks\n");
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/scan", PLAIN_SHEET);
    hand_in("other/scan", PLAIN_SHEET);
    run_once(0);
    expect_scores("e", "11=4");
}

TEST(deleted_outputs_come_back_at_the_next_run)
{
    static const char *const NAMES[] = {"gradebook.csv", "gradebook.xlsx", "report.html",
                                        "students/11.html", NULL};
    grade_exam();
    for (const char *const *name = NAMES; *name != NULL; name++) {
        shell(formatted("rm outbox/quiz/e/%s", *name));
        run_once(0);
        expect_contains(list_files("outbox/quiz/e"), *name);
    }
    shell("rm -r outbox");
    run_once(0);
    expect_scores("e", "11=4");
}

TEST(deleted_outputs_come_back_at_a_start_and_at_a_reload)
{
    grade_exam();
    shell("rm -r " OUTPUTS);
    daemon_start("-c", CONFIG);
    assert_string_not_equal(wait_for_file("outbox/quiz/e/gradebook.csv"), "");
    wait_for_file("outbox/quiz/e/students/11.html");
    shell("rm outbox/quiz/e/gradebook.csv");
    reload();
    await_scores("e", "11=4");
}

TEST(a_regrade_and_a_new_reading_remove_only_what_graderd_wrote)
{
    grade_exam();
    shell("cd outbox/quiz/e; echo mine | tee students/index.html students/99.html scan.notes.txt");
    hand_in("e/exam.ini", "hand_back = none\n");
    hand_in("e/layout.json", "form plain\n");
    run_once(0);
    assert_false(exists("outbox/quiz/e/scan.html"));
    assert_string_equal(list_files("outbox/quiz/e/students"), "99.html, index.html");
    expect_file("outbox/quiz/e/scan.notes.txt", "mine\n");
}

static void expect_fresh_start(bool is_running)
{
    grade_exam();
    hand_in("e/layout.json", "form plain\n");
    run_once(0);
    if (is_running) {
        daemon_start("-c", CONFIG);
        hand_in("other/late", "plain 22 A ABCD\n");
        await_scores("other", "11= 22=");
    }
    delete_exam("e");
    hand_in("e/scan", "new 33 A ABCD\n");
    if (!is_running) {
        run_once(0);
    }
    await_scores("e", "33=");
    expect_file("outbox/quiz/e/scan.out", "ABCD by guess\n");
}

TEST(an_exam_whose_folders_were_all_deleted_starts_afresh)
{
    expect_fresh_start(false);
}

TEST(an_exam_starts_afresh_under_a_running_daemon_too)
{
    expect_fresh_start(true);
}

TEST(a_layout_that_fits_none_of_the_earlier_scans_is_refused)
{
    grade_exam();
    hand_in("layout.json", "form odd\n");
    run_once(1);
    expect_contains(read_file("outbox/quiz/layout.json.err"), "fits none");
    assert_string_equal(list_files("failed"), "quiz/layout.json");
    hand_in("e/late", "plain 22 A ABEE\n");
    run_once(0);
    expect_scores("e", "11=4 22=2");
}

TEST(a_layout_that_fits_none_of_the_scans_that_wait_with_it_is_refused)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/scan", PLAIN_SHEET);
    hand_in("e/layout.json", "form odd\n");
    run_once(1);
    expect_contains(read_file("outbox/quiz/e/layout.json.err"), "fits none");
    expect_file("outbox/quiz/e/scan.out", "ABCD by guess\n");
}

TEST(a_layout_is_not_tried_on_scans_that_have_a_nearer_one)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/layout.json", "form plain\n");
    hand_in("e/scan", PLAIN_SHEET);
    run_once(0);
    hand_in("layout.json", "form odd\n");
    run_once(0);
    assert_true(exists("done/quiz/layout.json"));
}

/* It fits one of the two scans, and so is accepted. */
static void put_odd_layout_in_force(void)
{
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/plain", PLAIN_SHEET);
    hand_in("e/odd", ODD_SHEET);
    run_once(1);
    hand_in("e/layout.pdf", "form odd\n");
    run_once(0);
    expect_scores("e", "22=2 =?");
}

static void expect_withdrawal_to_leave(const char *earlier_layout, const char *reading)
{
    write_config(QUIZ_QUEUE);
    if (earlier_layout != NULL) {
        hand_in(earlier_layout, "form plain\n");
        run_once(0);
    }
    put_odd_layout_in_force();
    hand_in("e/layout.txt", "withdraw\n");
    run_once(0);
    expect_scores("e", "11=4 =?");
    expect_file("outbox/quiz/e/plain.out", reading);

    shell("rm -r state");
    hand_in("e/late", "plain 33 A ABCD\n");
    run_once(0);
    expect_file("outbox/quiz/e/late.out", reading);
}

TEST(withdrawing_the_only_layout_has_the_scans_read_with_none)
{
    expect_withdrawal_to_leave(NULL, "ABCD by guess\n");
}

TEST(withdrawing_a_layout_brings_back_the_one_before_it)
{
    expect_withdrawal_to_leave("e/layout.json", "ABCD by layout\n");
}

TEST(withdrawing_a_layout_brings_back_the_one_above_it)
{
    expect_withdrawal_to_leave("layout.json", "ABCD by layout\n");
}

TEST(a_layout_that_is_tidied_away_with_all_its_scans_stays_in_force)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/layout.json", "form odd\n");
    hand_in("e/scan", ODD_SHEET);
    run_once(0);
    tidy_away("e/layout.json");
    tidy_away("e/scan");
    hand_in("e/late", "odd 33 A ABCD\n");
    run_once(0);
    expect_scores("e", "22= 33=");
}

static void judge_by_wrong_answer(void)
{
    write_config(ANSWER_QUEUE);
    write_file("tests/01.in", VOTE_FOR_R);
    write_file("tests/01.ans", "D\n");
    drop("inbox/hw/7/01.out", "R\n");
    drop("inbox/hw/8/01.out", "D\n");
    run_once(0);
    expect_contains(read_file("outbox/hw/gradebook.csv"), "\n7,,0,1,0,0\n8,,1,1,100,1\n");
}

TEST(a_mended_answer_judges_the_earlier_submissions_again)
{
    judge_by_wrong_answer();
    write_file("tests/01.ans", "R\n");
    run_once(0);
    expect_file("outbox/hw/7/01.out.out", "accepted\n");
    expect_contains(read_file("outbox/hw/gradebook.csv"), ",01\n7,,1,1,100,1\n8,,0,1,0,0\n");
    expect_lacks(run_once(0), "hw/7");
}

TEST(a_changed_test_judges_them_again_at_a_reload)
{
    write_file("tests/01.in", VOTE_FOR_D);
    daemon_start_with_config(ANSWER_QUEUE);
    drop("inbox/hw/7/01.out", "R\n");
    expect_contains(wait_for_file("outbox/hw/gradebook.csv"), "\n7,,0,");
    write_file("tests/01.in", VOTE_FOR_R);
    reload();
    WAIT_UNTIL(count_in(read_file("outbox/hw/gradebook.csv"), "\n7,,1,") == 1);
}

TEST(a_submission_that_is_gone_keeps_its_verdict_and_is_flagged)
{
    judge_by_wrong_answer();
    shell("rm done/hw/8/01.out");
    write_file("tests/01.ans", "R\n");
    expect_contains(run_once(0), "warning");
    const char *gradebook = read_file("outbox/hw/gradebook.csv");
    expect_contains(gradebook, ",01,review\n7,,1,1,100,1,\n8,,1,1,100,1,");
    expect_lacks(gradebook, "\n8,,1,1,100,1,\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(deleted_outputs_come_back_at_the_next_run),
        system_test(deleted_outputs_come_back_at_a_start_and_at_a_reload),
        system_test(a_regrade_and_a_new_reading_remove_only_what_graderd_wrote),
        system_test(an_exam_whose_folders_were_all_deleted_starts_afresh),
        system_test(an_exam_starts_afresh_under_a_running_daemon_too),
        system_test(a_layout_that_fits_none_of_the_earlier_scans_is_refused),
        system_test(a_layout_that_fits_none_of_the_scans_that_wait_with_it_is_refused),
        system_test(a_layout_is_not_tried_on_scans_that_have_a_nearer_one),
        system_test(withdrawing_the_only_layout_has_the_scans_read_with_none),
        system_test(withdrawing_a_layout_brings_back_the_one_before_it),
        system_test(withdrawing_a_layout_brings_back_the_one_above_it),
        system_test(a_layout_that_is_tidied_away_with_all_its_scans_stays_in_force),
        system_test(a_mended_answer_judges_the_earlier_submissions_again),
        system_test(a_changed_test_judges_them_again_at_a_reload),
        system_test(a_submission_that_is_gone_keeps_its_verdict_and_is_flagged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
