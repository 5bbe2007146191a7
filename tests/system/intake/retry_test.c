/* graderd retry. */
#include "harness/harness.h"
#include "support/machine.h"
#include "support/queues.h"

#include <signal.h>

#define ALL_FAILED "vote/a, vote/class/b, vote/class/c"

static void fail_three_files(void)
{
    drop("inbox/vote/a", VOTE_WITH_TYPO);
    drop("inbox/vote/class/b", VOTE_WITH_TYPO);
    drop("inbox/vote/class/c", VOTE_WITH_TYPO);
    run_graderd(1, "watch", ".", "--once");
    assert_string_equal(list_files("failed"), ALL_FAILED);
}

static void expect_only_b_retried(const char *name)
{
    fail_three_files();
    assert_string_equal(run_graderd(0, "retry", ".", name).out,
                        "vote/class/b is back in the inbox\n");
    assert_string_equal(list_files("inbox"), "vote/class/b");
    assert_string_equal(list_files("failed"), "vote/a, vote/class/c");
    assert_string_equal(list_files("outbox"), "vote/a.err, vote/class/c.err");
}

TEST(with_no_path_every_failed_input_goes_back_and_loses_its_reason)
{
    fail_three_files();
    run_graderd(0, "retry", ".");
    assert_string_equal(list_files("inbox"), ALL_FAILED);
    assert_string_equal(read_file("inbox/vote/a"), VOTE_WITH_TYPO);
    assert_string_equal(list_files("failed"), "");
    assert_string_equal(list_files("outbox"), "");
    assert_string_equal(run_graderd(0, "retry", ".").out, "There is nothing to retry.\n");
}

TEST(an_input_may_be_named_as_the_log_names_it)
{
    expect_only_b_retried("vote/class/b");
}

TEST(an_input_may_be_named_by_its_path)
{
    expect_only_b_retried("failed/vote/class/b");
}

TEST(an_input_may_be_named_by_the_path_of_its_reason)
{
    expect_only_b_retried("outbox/vote/class/b.err");
}

TEST(an_input_may_be_named_by_its_reason_relative_to_the_outbox)
{
    expect_only_b_retried("vote/class/b.err");
}

TEST(a_folder_names_all_below_it_and_each_is_retried_once)
{
    fail_three_files();
    run_graderd(0, "retry", ".", "vote/class/", "vote/class/b");
    assert_string_equal(list_files("inbox"), "vote/class/b, vote/class/c");
    assert_string_equal(list_files("failed"), "vote/a");
}

TEST(a_path_that_names_no_failed_input_is_refused_and_the_rest_go_on)
{
    fail_three_files();
    write_file("done/vote/good", VOTE_FOR_D);
    struct outcome outcome = run_graderd(1, "retry", ".", "vote/z", "../done/vote/good", "vote/a");
    expect_contains(outcome.err, "there is no vote/z in");
    expect_contains(outcome.err, "there is no ../done/vote/good in");
    assert_string_equal(list_files("inbox"), "vote/a");
}

TEST(a_waiting_file_is_never_replaced)
{
    fail_three_files();
    drop("inbox/vote/a", VOTE_FOR_D);
    expect_contains(run_graderd(0, "retry", ".", "vote/a").out, "as vote/a~2");
    assert_string_equal(read_file("inbox/vote/a"), VOTE_FOR_D);
    assert_string_equal(read_file("inbox/vote/a~2"), VOTE_WITH_TYPO);
}

TEST(an_input_that_cannot_go_back_keeps_its_reason)
{
    fail_three_files();
    run("rmdir", "inbox/vote/class");
    write_file("inbox/vote/class", "in the way");
    expect_contains(run_graderd(1, "retry", ".", "vote/class").err, "inbox/vote/class");
    assert_string_equal(list_files("failed"), ALL_FAILED);
    assert_string_equal(list_files("outbox"), "vote/a.err, vote/class/b.err, vote/class/c.err");
}

TEST(an_input_whose_reason_was_collected_goes_back)
{
    fail_three_files();
    run("rm", "-r", "outbox/vote/a.err", "outbox/vote/class");
    run_graderd(0, "retry", ".");
    assert_string_equal(list_files("inbox"), ALL_FAILED);
}

TEST(a_running_daemon_gives_the_new_result_the_same_name)
{
    fail_three_files();
    daemon_start_with_config(PATIENT);
    write_file("failed/vote/a", VOTE_FOR_R);
    run_graderd(0, "retry", "-c", CONFIG);
    expect_answer("a", VOTE_FOR_R, "R\n");
    wait_for_refusal("class/b");
    wait_for_refusal("class/c");
    assert_string_equal(list_files("outbox"), "vote/a.out, vote/class/b.err, vote/class/c.err");
}

TEST(across_filesystems_a_waiting_file_is_never_replaced)
{
    const char *failed = require_other_filesystem();
    write_config(formatted("failed = %s\n" PATIENT, failed));
    drop("inbox/vote/a", VOTE_WITH_TYPO);
    run_graderd(1, "watch", "-c", CONFIG, "--once");
    drop("inbox/vote/a", VOTE_FOR_D);
    run_graderd(0, "retry", "-c", CONFIG);
    assert_string_equal(list_files("inbox"), "vote/a, vote/a~2");
    assert_string_equal(read_file("inbox/vote/a"), VOTE_FOR_D);
    assert_string_equal(read_file("inbox/vote/a~2"), VOTE_WITH_TYPO);
    assert_false(exists(formatted("%s/vote/a", failed)));
    assert_string_equal(list_files("outbox"), "");
}

/* The copy is in the inbox before the original leaves failed, where it would take the name. */
TEST(across_filesystems_a_running_daemon_gives_each_result_the_same_name)
{
    enum {
        COUNT = 40
    };
    const char *failed = require_other_filesystem();
    daemon_start_with_config(formatted("failed = %s\n" PATIENT, failed));
    for (int i = 0; i < COUNT; i++) {
        write_file(formatted("%s/vote/%d", failed, i), VOTE_FOR_D);
    }
    /* Holding the command up at random moments lets the daemon overtake it. */
    struct process retry = process_start(GRADERD_COMMAND("retry", "-c", CONFIG), "");
    for (int i = 0; i < COUNT && !process_has_exited(&retry); i++) {
        let_time_pass(1);
        kill(retry.pid, SIGSTOP);
        let_time_pass(10);
        kill(retry.pid, SIGCONT);
    }
    assert_int_equal(process_end(&retry).status, 0);
    for (int i = 0; i < COUNT; i++) {
        expect_answer(formatted("%d", i), VOTE_FOR_D, "D\n");
    }
}

TEST(folders_that_root_makes_again_can_be_used_by_an_unprivileged_daemon)
{
    write_config(BRISK);
    daemon_start_unprivileged();
    write_file("year/class/a", VOTE_WITH_TYPO);
    run("chmod", "-R", "a+rwX", "year");
    run("mv", "year", "inbox/vote");
    wait_for_refusal("year/class/a");
    run("rm", "-r", "inbox/vote/year");
    write_file("failed/vote/year/class/a", VOTE_FOR_D);
    run_graderd(0, "retry", "-c", CONFIG);
    expect_answer("year/class/a", VOTE_FOR_D, "D\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        machine_test(with_no_path_every_failed_input_goes_back_and_loses_its_reason),
        machine_test(an_input_may_be_named_as_the_log_names_it),
        machine_test(an_input_may_be_named_by_its_path),
        machine_test(an_input_may_be_named_by_the_path_of_its_reason),
        machine_test(an_input_may_be_named_by_its_reason_relative_to_the_outbox),
        machine_test(a_folder_names_all_below_it_and_each_is_retried_once),
        machine_test(a_path_that_names_no_failed_input_is_refused_and_the_rest_go_on),
        machine_test(a_waiting_file_is_never_replaced),
        machine_test(an_input_that_cannot_go_back_keeps_its_reason),
        machine_test(an_input_whose_reason_was_collected_goes_back),
        machine_test(a_running_daemon_gives_the_new_result_the_same_name),
        machine_test(across_filesystems_a_waiting_file_is_never_replaced),
        machine_test(across_filesystems_a_running_daemon_gives_each_result_the_same_name),
        machine_test(folders_that_root_makes_again_can_be_used_by_an_unprivileged_daemon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
