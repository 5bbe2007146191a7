/* What an unprivileged daemon can't read or move waits, and is answered once that is put right. */
#include "harness/harness.h"
#include "support/machine.h"
#include "support/queues.h"

#include <stdio.h>
#include <sys/stat.h>

/* Moves in a folder that holds one vote. */
static void deliver(mode_t folder_mode, mode_t file_mode)
{
    write_config(BRISK);
    daemon_start_unprivileged();
    write_file("class/poll", VOTE_FOR_D);
    assert_int_equal(chmod("class/poll", file_mode), 0);
    assert_int_equal(chmod("class", folder_mode), 0);
    assert_int_equal(rename("class", "inbox/vote/class"), 0);
}

static void expect_answer_after_chmod(const char *complaint, const char *path, mode_t mode)
{
    wait_for_log(complaint);
    drop("inbox/vote/other", VOTE_FOR_R);
    expect_answer("other", VOTE_FOR_R, "R\n");
    assert_string_equal(list_files("outbox"), "vote/other.out");
    assert_int_equal(chmod(path, mode), 0);
    expect_answer("class/poll", VOTE_FOR_D, "D\n");
}

TEST(an_unreadable_file_is_answered_once_it_can_be_read)
{
    deliver(0777, 0600);
    expect_answer_after_chmod("vote/class/poll waits: the daemon can't read it",
                              "inbox/vote/class/poll", 0644);
}

TEST(a_file_in_a_read_only_folder_is_answered_once_it_can_be_moved)
{
    deliver(0755, 0644);
    expect_answer_after_chmod("vote/class/poll waits: the daemon can't move it", "inbox/vote/class",
                              0777);
}

TEST(another_users_file_in_a_sticky_folder_is_answered_once_it_can_be_moved)
{
    deliver(01777, 0644);
    expect_answer_after_chmod("vote/class/poll waits: the daemon can't move it", "inbox/vote/class",
                              0777);
}

TEST(a_file_in_an_unreadable_folder_is_answered_once_that_can_be_read)
{
    deliver(0700, 0644);
    expect_answer_after_chmod("vote/class: Permission denied; files there wait", "inbox/vote/class",
                              0777);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(an_unreadable_file_is_answered_once_it_can_be_read),
        system_test(a_file_in_a_read_only_folder_is_answered_once_it_can_be_moved),
        system_test(another_users_file_in_a_sticky_folder_is_answered_once_it_can_be_moved),
        system_test(a_file_in_an_unreadable_folder_is_answered_once_that_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
