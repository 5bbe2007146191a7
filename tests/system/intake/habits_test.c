/*
 * How files really arrive. Every test runs twice: with a daemon that can ask the kernel about
 * writers, and with an unprivileged one that is given another user's files and so can't.
 */
#include "harness/harness.h"
#include "support/files.h"
#include "support/machine.h"
#include "support/queues.h"

#include "base/file.h"
#include "lib/memory.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

static bool unprivileged;

static void start(const char *config)
{
    write_config(config);
    if (unprivileged) {
        daemon_start_unprivileged();
    } else {
        daemon_start("-c", CONFIG);
    }
}

TEST(a_file_that_was_closed_or_renamed_in_waits_for_no_timer)
{
    start("settle = 1h\ngrace = 1h\nrescan = 1h\n" VOTE_QUEUE);
    write_file("inbox/vote/closed", VOTE_FOR_D);
    drop("inbox/vote/renamed", VOTE_FOR_R);
    expect_answer("closed", VOTE_FOR_D, "D\n");
    expect_answer("renamed", VOTE_FOR_R, "R\n");
}

TEST(a_writer_that_pauses_with_the_file_open_is_waited_for)
{
    start(BRISK);
    int fd = begin_writing("inbox/vote/poll", VALID_HALF);
    expect_waiting("poll", LONGER_THAN_GRACE);
    finish_writing(fd, OTHER_HALF);
    expect_answer("poll", VALID_HALF OTHER_HALF, "R\n");
}

TEST(a_writer_that_began_before_the_daemon_is_waited_for)
{
    make_folders_for("inbox/vote/poll");
    int fd = begin_writing("inbox/vote/poll", VALID_HALF);
    start(PATIENT);
    expect_waiting("poll", LONGER_THAN_SETTLE);
    finish_writing(fd, OTHER_HALF);
    expect_answer("poll", VALID_HALF OTHER_HALF, "R\n");
}

TEST(a_file_that_is_made_empty_and_then_appended_to_gets_one_right_answer)
{
    start(PATIENT);
    write_file("inbox/vote/poll", "");
    expect_waiting("poll", LONGER_THAN_SETTLE);
    append("inbox/vote/poll", VOTE_CUT_OFF);
    expect_waiting("poll", LONGER_THAN_SETTLE);
    append("inbox/vote/poll", REST_OF_THE_VOTE);
    expect_answer("poll", VOTE_CUT_OFF REST_OF_THE_VOTE, "R\n");
    assert_string_equal(list_files("outbox"), "vote/poll.out");
}

TEST(a_file_that_stays_empty_or_cut_off_fails_after_grace)
{
    start(BRISK);
    write_file("inbox/vote/empty", "");
    write_file("inbox/vote/half", VOTE_CUT_OFF);
    expect_contains(wait_for_refusal("empty"), "empty");
    expect_contains(wait_for_refusal("half"), "too few letters");
}

TEST(min_age_waits_for_a_writer_that_closes_a_valid_part)
{
    start(PATIENT "min_age = 1h\n");
    write_file("inbox/vote/poll", VALID_HALF);
    expect_waiting("poll", LONGER_THAN_SETTLE);
    append("inbox/vote/poll", OTHER_HALF);
    daemon_stop();
    start(BRISK "min_age = 400ms\n");
    expect_answer("poll", VALID_HALF OTHER_HALF, "R\n");
}

TEST(a_temporary_name_is_left_alone_until_it_is_renamed)
{
    static const char *const NAMES[] = {"x.part", "x.crdownload", "x.filepart",      "x.tmp",
                                        "x.pd~",  ".x.UMDqF6",    "~syncthing~x.tmp"};
    start(PATIENT);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        write_file(formatted("inbox/vote/%s", NAMES[i]), VALID_HALF);
    }
    let_time_pass(LONGER_THAN_SETTLE);
    assert_string_equal(list_files("outbox"), "");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const char *draft = formatted("inbox/vote/%s", NAMES[i]);
        append(draft, OTHER_HALF);
        assert_int_equal(rename(draft, formatted("inbox/vote/%zu", i)), 0);
        expect_answer(formatted("%zu", i), VALID_HALF OTHER_HALF, "R\n");
    }
}

TEST(litter_is_left_alone_by_scans_and_events_alike)
{
    run("mkdir", "-p", "inbox/vote/__MACOSX");
    write_file("inbox/vote/._x", "junk");
    write_file("inbox/vote/Thumbs.db", "junk");
    write_file("inbox/vote/__MACOSX/x", "junk");
    start(BRISK);
    write_file("inbox/vote/.DS_Store", "junk");
    write_file("inbox/vote/desktop.ini", "junk");
    write_file("inbox/vote/~$key.xlsx", "junk");
    write_file("inbox/vote/poll", VOTE_FOR_D);
    expect_answer("poll", VOTE_FOR_D, "D\n");
    let_time_pass(LONGER_THAN_GRACE);
    assert_string_equal(list_files("outbox"), "vote/poll.out");
    assert_string_equal(list_files("inbox/vote"),
                        ".DS_Store, ._x, Thumbs.db, __MACOSX/x, desktop.ini, ~$key.xlsx");
}

TEST(each_hard_link_to_a_file_is_answered)
{
    start("settle = 20ms\ngrace = 100ms\nrescan = 1h\n" VOTE_QUEUE);
    write_file("original", VOTE_FOR_D);
    assert_int_equal(link("original", "inbox/vote/one"), 0);
    assert_int_equal(link("original", "inbox/vote/two"), 0);
    expect_answer("one", VOTE_FOR_D, "D\n");
    expect_answer("two", VOTE_FOR_D, "D\n");
    assert_string_equal(list_files("outbox"), "vote/one.out, vote/two.out");
    assert_string_equal(read_file("original"), VOTE_FOR_D);
}

TEST(a_linked_nameless_file_is_answered)
{
    start("settle = 20ms\ngrace = 100ms\nrescan = 1h\n" VOTE_QUEUE);
    int fd = open("inbox/vote", O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    require(fd >= 0, "O_TMPFILE");
    const char *nameless = formatted("/proc/self/fd/%d", fd);
    assert_true(file_write(fd, VOTE_FOR_R, sizeof VOTE_FOR_R - 1));
    assert_int_equal(linkat(AT_FDCWD, nameless, AT_FDCWD, "inbox/vote/poll", AT_SYMLINK_FOLLOW), 0);
    file_close(&fd);
    expect_answer("poll", VOTE_FOR_R, "R\n");
}

TEST(every_file_of_a_tree_that_is_copied_or_moved_in_is_answered)
{
    static const char *const NAMES[] = {"top", "a/one", "a/two", "b/c/d/deep"};
    start("settle = 20ms\ngrace = 100ms\nrescan = 1h\n" VOTE_QUEUE);
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        write_file(formatted("tree/%s", NAMES[i]), VOTE_FOR_D);
    }
    run("cp", "-r", "tree", "inbox/vote/copied");
    run("mv", "tree", "inbox/vote/moved");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        expect_answer(formatted("copied/%s", NAMES[i]), VOTE_FOR_D, "D\n");
        expect_answer(formatted("moved/%s", NAMES[i]), VOTE_FOR_D, "D\n");
    }
    write_file("inbox/vote/moved/b/c/later", VOTE_FOR_R);
    expect_answer("moved/b/c/later", VOTE_FOR_R, "R\n");
}

TEST(a_link_or_pipe_is_never_followed_or_opened)
{
    write_file("private/poll", VOTE_FOR_D);
    assert_int_equal(mkfifo("private/pipe", 0666), 0);
    start(BRISK);
    int opens = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(opens, "private", IN_OPEN) >= 0);
    assert_true(inotify_add_watch(opens, "private/pipe", IN_OPEN) >= 0);
    assert_int_equal(symlink("../../private/poll", "inbox/vote/to-file"), 0);
    assert_int_equal(symlink("../../private", "inbox/vote/to-folder"), 0);
    assert_int_equal(rename("private/pipe", "inbox/vote/pipe"), 0);
    wait_for_log("vote/to-file waits: it is a link, pipe or device");
    wait_for_log("vote/to-folder waits: it is a link, pipe or device");
    wait_for_log("vote/pipe waits: it is a link, pipe or device");
    char events[1024];
    assert_int_equal(read(opens, events, sizeof events), -1);
    file_close(&opens);
    assert_string_equal(list_files("inbox/vote"), "pipe, to-file, to-folder");
    assert_string_equal(list_files("outbox"), "");
}

TEST(a_device_is_left_in_the_inbox)
{
    struct stat null;
    assert_int_equal(stat("/dev/null", &null), 0);
    require(mknod("device", S_IFCHR | 0666, null.st_rdev) == 0, "the right to make a device");
    start(BRISK);
    assert_int_equal(rename("device", "inbox/vote/device"), 0);
    wait_for_log("vote/device waits: it is a link, pipe or device");
    assert_string_equal(list_files("inbox"), "vote/device");
}

TEST(an_inbox_that_was_deleted_is_made_again)
{
    start(BRISK);
    run("rm", "-r", "inbox");
    WAIT_UNTIL(exists("inbox/vote"));
    drop("inbox/vote/poll", VOTE_FOR_D);
    expect_answer("poll", VOTE_FOR_D, "D\n");
}

TEST(an_inbox_that_was_swapped_for_another_is_watched)
{
    start(BRISK);
    write_file("other/vote/early", VOTE_FOR_D);
    require(renameat2(AT_FDCWD, "other", AT_FDCWD, "inbox", RENAME_EXCHANGE) == 0,
            "RENAME_EXCHANGE");
    expect_answer("early", VOTE_FOR_D, "D\n");
    write_file("other/vote/outside", VOTE_FOR_D);
    write_file("inbox/vote/late", VOTE_FOR_R);
    expect_answer("late", VOTE_FOR_R, "R\n");
    assert_string_equal(list_files("other"), "vote/outside");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_file_that_was_closed_or_renamed_in_waits_for_no_timer),
        system_test(a_writer_that_pauses_with_the_file_open_is_waited_for),
        system_test(a_writer_that_began_before_the_daemon_is_waited_for),
        system_test(a_file_that_is_made_empty_and_then_appended_to_gets_one_right_answer),
        system_test(a_file_that_stays_empty_or_cut_off_fails_after_grace),
        system_test(min_age_waits_for_a_writer_that_closes_a_valid_part),
        system_test(a_temporary_name_is_left_alone_until_it_is_renamed),
        system_test(litter_is_left_alone_by_scans_and_events_alike),
        system_test(each_hard_link_to_a_file_is_answered),
        system_test(a_linked_nameless_file_is_answered),
        system_test(every_file_of_a_tree_that_is_copied_or_moved_in_is_answered),
        system_test(a_link_or_pipe_is_never_followed_or_opened),
        system_test(a_device_is_left_in_the_inbox),
        system_test(an_inbox_that_was_deleted_is_made_again),
        system_test(an_inbox_that_was_swapped_for_another_is_watched),
    };
    umask(0); /* each user has to write in the other's folders */
    int failures = cmocka_run_group_tests_name("with leases", tests, NULL, NULL);
    unprivileged = true;
    return failures + cmocka_run_group_tests_name("unprivileged", tests, NULL, NULL);
}
