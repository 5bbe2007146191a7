/* What `keep` deletes, and what it spares. */
#include "harness/harness.h"
#include "support/machine.h"
#include "support/queues.h"

/* Sweeps once, when every file is older than `keep`. */
static void expire_all(void)
{
    write_config("keep = 1s\n" PATIENT);
    let_time_pass(1050);
    run_graderd(0, "watch", "-c", CONFIG, "--once");
}

/* Answers an input that claims to be decades old, and then gives a new daemon time to sweep. */
static void expect_an_old_input_to_stay(const char *config)
{
    write_config(config);
    write_file("inbox/vote/poll", VOTE_FOR_D);
    run("touch", "-d", "2001-01-01", "inbox/vote/poll");
    run_graderd(0, "watch", "-c", CONFIG, "--once");
    run_graderd(0, "watch", "-c", CONFIG, "--once");
    assert_string_equal(list_files("done"), "vote/poll");
    assert_string_equal(list_files("outbox"), "vote/poll.out");
}

TEST(by_default_everything_is_kept)
{
    expect_an_old_input_to_stay(PATIENT);
}

TEST(the_age_counts_from_the_end_of_the_job_and_not_from_the_files_date)
{
    expect_an_old_input_to_stay("keep = 1h\n" PATIENT);
}

TEST(a_running_daemon_deletes_an_answered_input_and_its_result)
{
    daemon_start_with_config("keep = 1s\n" PATIENT);
    drop("inbox/vote/class/poll", VOTE_FOR_D);
    wait_for_log("done vote/class/poll");
    wait_for_log("older than 1s (keep)");
    WAIT_UNTIL(!exists("done/vote/class/poll") && !exists("outbox/vote/class/poll.out"));
    assert_true(exists("outbox/vote/class"));
}

TEST(what_failed_or_still_waits_is_spared)
{
    write_file("failed/vote/typo", VOTE_WITH_TYPO);
    write_file("outbox/vote/typo.err", "its input is still there");
    write_file("outbox/vote/gone.err", "its input was deleted");
    write_file("outbox/vote/.unfinished", "");
    write_file("inbox/vote/poll.part", VOTE_FOR_D);
    expire_all();
    assert_string_equal(list_files("failed"), "vote/typo");
    assert_string_equal(list_files("outbox"), "vote/.unfinished, vote/typo.err");
    assert_string_equal(list_files("inbox"), "vote/poll.part");
}

TEST(an_exams_folder_is_spared_with_all_below_it_and_nothing_else_is)
{
    write_file("done/vote/exam/key.csv", "");
    write_file("done/vote/exam/room/scan", "");
    write_file("outbox/vote/exam/room/scan.out", "");
    write_file("done/vote/other/scan", "");
    write_file("done/vote/key.csv", "a queue's own folder is no exam");
    write_file("outbox/vote/name/scan.out", "");
    write_file("done/vote/name", "a file of a folder's name is no exam either");
    write_file("elsewhere/scan", "");
    run("ln", "-s", "../../elsewhere", "done/vote/link");
    expire_all();
    assert_string_equal(list_files("done/vote"), "exam/key.csv, exam/room/scan, link");
    assert_string_equal(list_files("outbox/vote"), "exam/room/scan.out");
    assert_string_equal(list_files("elsewhere"), "scan");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(by_default_everything_is_kept),
        system_test(the_age_counts_from_the_end_of_the_job_and_not_from_the_files_date),
        system_test(a_running_daemon_deletes_an_answered_input_and_its_result),
        system_test(what_failed_or_still_waits_is_spared),
        system_test(an_exams_folder_is_spared_with_all_below_it_and_nothing_else_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
