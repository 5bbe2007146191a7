/* A file that changes while a worker has it. */
#include "harness/harness.h"
#include "support/files.h"
#include "support/queues.h"

#include <stdio.h>
#include <unistd.h>

#define INPUT "inbox/nap/job"
#define FIRST_TEXT "1\n"
#define OTHER_TEXT "0\n" /* of the same size */

static void hold_while_solving(void)
{
    daemon_start_with_config(
        formatted("workers = 1\n" PATIENT "[queue nap]\nplugin = nap\n%s", gate_option()));
    gate_close();
    drop(INPUT, FIRST_TEXT);
    gate_await(1);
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
    hold_while_solving();
    write_file(INPUT, OTHER_TEXT);
    gate_open();
    expect_only_a_second_answer("job", OTHER_TEXT);
}

TEST(a_file_that_is_changed_through_a_link_outside_the_inbox_is_solved_again)
{
    hold_while_solving();
    assert_int_equal(link(INPUT, "elsewhere"), 0);
    append("elsewhere", "\n");
    gate_open();
    expect_only_a_second_answer("job", FIRST_TEXT "\n");
}

TEST(a_file_that_is_replaced_while_it_is_solved_gets_the_new_ones_answer)
{
    hold_while_solving();
    write_file("new", OTHER_TEXT);
    assert_int_equal(rename("new", INPUT), 0);
    gate_open();
    expect_only_a_second_answer("job", OTHER_TEXT);
}

TEST(a_file_that_is_renamed_while_it_is_solved_is_answered_under_its_new_name)
{
    hold_while_solving();
    assert_int_equal(rename(INPUT, "inbox/nap/renamed"), 0);
    gate_open();
    expect_only_a_second_answer("renamed", FIRST_TEXT);
}

TEST(a_file_that_is_deleted_while_it_is_solved_gets_no_result)
{
    hold_while_solving();
    assert_int_equal(unlink(INPUT), 0);
    drop("inbox/nap/next", OTHER_TEXT);
    gate_open();
    expect_only_a_second_answer("next", OTHER_TEXT);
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
