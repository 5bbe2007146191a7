/* A file that changes while a worker has it. The nap plugin sleeps as long as its input says. */
#include "harness/harness.h"
#include "support/files.h"
#include "support/queues.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#define INPUT "inbox/nap/job"
#define LONG_NAP "400\n"
#define NO_NAP "0  \n" /* of the same size */

/* Stops the daemon in the middle of the job, so that no change can come too late. */
static void freeze_while_solving(void)
{
    daemon_start_with_config("workers = 1\n" PATIENT "[queue nap]\nplugin = nap\n");
    drop(INPUT, LONG_NAP);
    WAIT_UNTIL(daemon_has_open(INPUT) || !exists(INPUT));
    let_time_pass(100); /* for the worker to read it */
    assert_int_equal(kill(daemon_pid(), SIGSTOP), 0);
    assert_int_equal(waitpid(daemon_pid(), NULL, WUNTRACED), daemon_pid());
    if (!daemon_has_open(INPUT)) {
        kill(daemon_pid(), SIGCONT);
        daemon_stop();
        print_message("The machine is too busy to catch the job while it runs.\n");
        skip();
    }
}

static void thaw(void)
{
    assert_int_equal(kill(daemon_pid(), SIGCONT), 0);
}

/* The answer starts with the number of jobs that the worker has had. */
static void expect_only_a_second_answer(const char *name, const char *input)
{
    expect_starts_with(wait_for_file(formatted("outbox/nap/%s.out", name)), "2 ");
    expect_file(formatted("done/nap/%s", name), input);
    daemon_stop();
    assert_string_equal(list_files("outbox"), formatted("nap/%s.out", name));
    assert_string_equal(list_files("inbox"), "");
}

TEST(a_file_that_is_rewritten_while_it_is_solved_is_solved_again)
{
    freeze_while_solving();
    write_file(INPUT, NO_NAP);
    thaw();
    expect_only_a_second_answer("job", NO_NAP);
}

TEST(a_file_that_is_changed_through_a_link_outside_the_inbox_is_solved_again)
{
    freeze_while_solving();
    assert_int_equal(link(INPUT, "elsewhere"), 0);
    append("elsewhere", "\n");
    thaw();
    expect_only_a_second_answer("job", LONG_NAP "\n");
}

TEST(a_file_that_is_replaced_while_it_is_solved_gets_the_new_ones_answer)
{
    freeze_while_solving();
    write_file("new", NO_NAP);
    assert_int_equal(rename("new", INPUT), 0);
    thaw();
    expect_only_a_second_answer("job", NO_NAP);
}

TEST(a_file_that_is_renamed_while_it_is_solved_is_answered_under_its_new_name)
{
    freeze_while_solving();
    assert_int_equal(rename(INPUT, "inbox/nap/renamed"), 0);
    thaw();
    expect_only_a_second_answer("renamed", LONG_NAP);
}

TEST(a_file_that_is_deleted_while_it_is_solved_gets_no_result)
{
    freeze_while_solving();
    assert_int_equal(unlink(INPUT), 0);
    drop("inbox/nap/next", NO_NAP);
    thaw();
    expect_only_a_second_answer("next", NO_NAP);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_file_that_is_rewritten_while_it_is_solved_is_solved_again),
        system_test(a_file_that_is_changed_through_a_link_outside_the_inbox_is_solved_again),
        system_test(a_file_that_is_replaced_while_it_is_solved_gets_the_new_ones_answer),
        system_test(a_file_that_is_renamed_while_it_is_solved_is_answered_under_its_new_name),
        system_test(a_file_that_is_deleted_while_it_is_solved_gets_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
