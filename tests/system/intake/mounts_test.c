/* Inboxes that are mounted over, and those on FUSE, which stands in for every network share. */
#include "harness/harness.h"
#include "support/files.h"
#include "support/mounts.h"
#include "support/queues.h"

/* Only a close event can get a file answered. */
#define ENDLESS_GRACE "settle = 20ms\ngrace = 1h\nrescan = 100ms\n" VOTE_QUEUE

enum {
    LONGER_THAN_A_REMOTE_LOOK = 1300 /* in milliseconds */
};

TEST(watching_follows_a_mount_over_the_inbox_and_its_removal)
{
    require_mounts();
    daemon_start_with_config(PATIENT);
    mount_tmpfs("inbox");
    write_file("inbox/vote/above", VOTE_FOR_D);
    expect_answer("above", VOTE_FOR_D, "D\n");
    unmount();
    write_file("inbox/vote/below", VOTE_FOR_R);
    expect_answer("below", VOTE_FOR_R, "R\n");
}

TEST(a_mount_over_a_queues_folder_is_watched)
{
    require_mounts();
    daemon_start_with_config(PATIENT);
    mount_tmpfs("inbox/vote");
    write_file("inbox/vote/poll", VOTE_FOR_D);
    expect_answer("poll", VOTE_FOR_D, "D\n");
    daemon_stop();
    assert_string_equal(list_files("inbox"), "");
}

TEST(a_file_that_raises_no_event_is_found_by_a_scan)
{
    mount_bindfs("server", "inbox");
    daemon_start_with_config(BRISK);
    write_file("server/vote/poll", VOTE_FOR_D);
    write_file("server/vote/new/folder/poll", VOTE_FOR_R);
    expect_answer("poll", VOTE_FOR_D, "D\n");
    expect_answer("new/folder/poll", VOTE_FOR_R, "R\n");
    write_file("server/vote/poll", VOTE_FOR_R);
    expect_answer("poll~2", VOTE_FOR_R, "R\n");
    daemon_stop();
    assert_string_equal(list_files("server"), "");
}

TEST(a_file_that_nobody_saw_closed_waits_for_grace)
{
    mount_bindfs("server", "inbox");
    daemon_start_with_config(ENDLESS_GRACE);
    write_file("server/vote/unseen", VALID_HALF);
    write_file("inbox/vote/seen", VOTE_FOR_D);
    expect_answer("seen", VOTE_FOR_D, "D\n");
    expect_waiting("unseen", LONGER_THAN_GRACE);
}

TEST(a_close_says_nothing_of_what_another_machine_writes_later)
{
    mount_bindfs("server", "inbox");
    daemon_start_with_config(ENDLESS_GRACE);
    write_file("inbox/vote/poll", "");
    write_file("inbox/vote/later", VOTE_FOR_D);
    expect_answer("later", VOTE_FOR_D, "D\n"); /* so the daemon has looked at the first */
    int fd = begin_writing("server/vote/poll", VALID_HALF);
    expect_waiting("poll", LONGER_THAN_A_REMOTE_LOOK);
    finish_writing(fd, "");
    append("inbox/vote/poll", OTHER_HALF);
    expect_answer("poll", VALID_HALF OTHER_HALF, "R\n");
}

TEST(a_root_that_is_wholly_on_fuse_overwrites_nothing)
{
    mount_bindfs("server", "root");
    write_config(BRISK);
    daemon_start("root", "-c", CONFIG);
    write_file("server/inbox/vote/poll", VOTE_FOR_D);
    expect_file("server/outbox/vote/poll.out", "D\n");
    write_file("root/inbox/vote/poll", VOTE_WITH_TYPO);
    wait_for_file("server/outbox/vote/poll~2.err");
    daemon_stop();

    write_file("server/failed/vote/poll~2", VOTE_FOR_R);
    write_file("server/inbox/vote/poll~2", VOTE_FOR_D);
    run_graderd(0, "retry", "root");
    run_graderd(0, "watch", "root", "-c", CONFIG, "--once");
    assert_string_equal(list_files("server/done/vote"), "poll, poll~2, poll~2~2");
    assert_string_equal(list_files("server/outbox/vote"), "poll.out, poll~2.out, poll~2~2.out");
    assert_string_equal(read_file("server/outbox/vote/poll~2~2.out"), "R\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        mount_test(watching_follows_a_mount_over_the_inbox_and_its_removal),
        mount_test(a_mount_over_a_queues_folder_is_watched),
        mount_test(a_file_that_raises_no_event_is_found_by_a_scan),
        mount_test(a_file_that_nobody_saw_closed_waits_for_grace),
        mount_test(a_close_says_nothing_of_what_another_machine_writes_later),
        mount_test(a_root_that_is_wholly_on_fuse_overwrites_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
