/* A running daemon: its folders, and the path of a file through them. */
#include "harness/harness.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* The clock ticks that the daemon has spent, in user and kernel mode. */
static unsigned long cpu_ticks(void)
{
    const char *field = strrchr(read_file(formatted("/proc/%d/stat", daemon_pid())), ')');
    for (int number = 2; field != NULL && number < 14; number++) {
        field = strchr(field + 1, ' ');
    }
    if (field == NULL) {
        fail_with("can't find utime in the daemon's stat file");
    }
    char *rest = NULL;
    unsigned long user = strtoul(field, &rest, 10);
    return user + strtoul(rest, NULL, 10);
}

TEST(a_bare_root_is_made_with_a_queue_for_each_plugin)
{
    daemon_start("new/school");
    drop("new/school/inbox/vote/poll.txt", VOTE_FOR_D);
    expect_file("new/school/outbox/vote/poll.txt.out", "D\n");
    assert_true(exists("new/school/inbox/hotel"));
    assert_true(exists("new/school/inbox/omr"));
    assert_true(exists("new/school/state"));
    assert_false(exists("new/school/inbox/nap"));
}

TEST(each_problem_is_answered_in_its_queue)
{
    daemon_start(".");
    drop("inbox/omr/sheet.txt", OMR_B_THEN_A);
    drop("inbox/vote/poll.txt", VOTE_FOR_R);
    drop("inbox/hotel/sign.txt", HOTEL_LODGE);
    expect_file("outbox/omr/sheet.txt.out", "B\nA\n");
    expect_file("outbox/vote/poll.txt.out", "R\n");
    expect_file("outbox/hotel/sign.txt.out", "LODGE\n");
}

TEST(a_file_may_be_moved_in_or_written_in_place_or_renamed_from_a_hidden_name)
{
    daemon_start(".");
    drop("inbox/vote/a", VOTE_FOR_D);
    write_file("inbox/vote/b", VOTE_FOR_R);
    drop_by_hidden_name("inbox/vote/c", VOTE_FOR_D);
    expect_file("outbox/vote/a.out", "D\n");
    expect_file("outbox/vote/b.out", "R\n");
    expect_file("outbox/vote/c.out", "D\n");
    daemon_stop();
    assert_string_equal(list_files("outbox"), "vote/a.out, vote/b.out, vote/c.out");
}

TEST(a_file_that_came_before_the_daemon_is_answered)
{
    drop("inbox/vote/early.txt", VOTE_FOR_D);
    daemon_start(".");
    expect_file("outbox/vote/early.txt.out", "D\n");
}

TEST(folders_below_a_queue_are_mirrored)
{
    daemon_start(".");
    drop("inbox/vote/2031/class a/poll.txt", VOTE_FOR_D);
    drop("inbox/vote/2031/class b/poll.txt", VOTE_WITH_TYPO);
    expect_file("outbox/vote/2031/class a/poll.txt.out", "D\n");
    expect_file("done/vote/2031/class a/poll.txt", VOTE_FOR_D);
    wait_for_file("outbox/vote/2031/class b/poll.txt.err");
    expect_file("failed/vote/2031/class b/poll.txt", VOTE_WITH_TYPO);
    assert_string_equal(list_files("inbox"), "");
}

TEST(a_config_gives_exactly_the_queues_that_it_names)
{
    daemon_start_with_config("[queue ballots]\nplugin = vote.so\n");
    assert_true(exists("inbox/ballots"));
    assert_false(exists("inbox/vote"));
    assert_false(exists("inbox/hotel"));
    drop("inbox/ballots/poll.txt", VOTE_FOR_D);
    expect_file("outbox/ballots/poll.txt.out", "D\n");
}

TEST(a_config_places_each_folder_relative_to_itself)
{
    write_file("etc/graderd.ini", "[daemon]\n"
                                  "inbox = ../in\noutbox = out\ndone = a/good\nfailed = a/bad\n"
                                  "state = own\n"
                                  "[queue vote]\nplugin = vote\n");
    daemon_start("-c", "etc/graderd.ini");
    drop("in/vote/poll.txt", VOTE_FOR_D);
    drop("in/vote/typo.txt", VOTE_WITH_TYPO);
    expect_file("etc/out/vote/poll.txt.out", "D\n");
    expect_file("etc/a/good/vote/poll.txt", VOTE_FOR_D);
    expect_file("etc/a/bad/vote/typo.txt", VOTE_WITH_TYPO);
    assert_true(exists("etc/own"));
}

TEST(a_root_on_the_command_line_overrides_the_configs)
{
    write_config("[queue vote]\nplugin = vote\n");
    daemon_start("other", "-c", CONFIG);
    assert_true(exists("other/inbox/vote"));
    assert_false(exists("inbox"));
}

TEST(a_bad_config_stops_the_daemon_from_starting)
{
    write_config("[queue vote]\nplugin = vote\ntimeout = soon\n");
    expect_contains(run_graderd(2, "watch", "-c", CONFIG).err, CONFIG ":6: timeout");
}

TEST(an_interrupt_ends_the_daemon_cleanly)
{
    daemon_start(".");
    assert_int_equal(daemon_end(SIGINT).status, 0);
}

TEST(an_idle_daemon_uses_no_cpu)
{
    daemon_start(".");
    drop("inbox/vote/poll.txt", VOTE_FOR_D);
    wait_for_file("done/vote/poll.txt");
    let_time_pass(500);
    unsigned long before = cpu_ticks();
    let_time_pass(3000);
    /* The kernel rounds, so a single wake-up can tip the count over. */
    assert_in_range(cpu_ticks() - before, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_bare_root_is_made_with_a_queue_for_each_plugin),
        system_test(each_problem_is_answered_in_its_queue),
        system_test(a_file_may_be_moved_in_or_written_in_place_or_renamed_from_a_hidden_name),
        system_test(a_file_that_came_before_the_daemon_is_answered),
        system_test(folders_below_a_queue_are_mirrored),
        system_test(a_config_gives_exactly_the_queues_that_it_names),
        system_test(a_config_places_each_folder_relative_to_itself),
        system_test(a_root_on_the_command_line_overrides_the_configs),
        system_test(a_bad_config_stops_the_daemon_from_starting),
        system_test(an_interrupt_ends_the_daemon_cleanly),
        system_test(an_idle_daemon_uses_no_cpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
