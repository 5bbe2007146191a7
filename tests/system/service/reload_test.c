#include "harness/harness.h"

#include <signal.h>
#include <string.h>

#define VOTE_QUEUE "[queue vote]\nplugin = vote.so\n"
#define NAP_QUEUE "[queue nap]\nplugin = nap.so\n"

enum {
    RELOADS = 20,
    FILES_PER_RELOAD = 10
};

/* Returns what the daemon then logged about it. */
static const char *reload(void)
{
    size_t before = strlen(daemon_log());
    kill(daemon_pid(), SIGHUP);
    WAIT_UNTIL(strstr(daemon_log() + before, "graderd: reload") != NULL);
    return strstr(daemon_log() + before, "graderd: reload");
}

static void copy(const char *from, const char *to)
{
    process_run(0, (const char *const[]){"cp", from, to, NULL}, "");
}

TEST(a_reload_adds_and_removes_queues)
{
    daemon_start_with_config(VOTE_QUEUE);
    write_config("[queue signs]\nplugin = hotel.so\n");
    expect_contains(reload(), "reloaded: watching");
    assert_true(exists("inbox/signs"));

    drop("inbox/signs/a", HOTEL_LODGE);
    drop("inbox/vote/b", VOTE_FOR_D);
    expect_file("outbox/signs/a.out", "LODGE\n");
    expect_contains(wait_for_file("outbox/vote/b.err"), "the queues are signs");
}

TEST(a_bad_config_leaves_the_old_one_running_and_says_why)
{
    daemon_start_with_config(VOTE_QUEUE);
    write_config(VOTE_QUEUE "timeot = 5s\n");
    expect_contains(reload(), "old config stays in force: " CONFIG ":6: unknown key \"timeot\"");
    expect_contains(run_graderd(0, "status", ".").out, "the last reload failed: " CONFIG ":6");
    drop("inbox/vote/a", VOTE_FOR_D);
    expect_file("outbox/vote/a.out", "D\n");

    write_config(VOTE_QUEUE);
    expect_contains(reload(), "reloaded");
    assert_null(strstr(run_graderd(0, "status", ".").out, "reload failed"));
}

TEST(moving_a_folder_takes_a_restart)
{
    daemon_start_with_config(VOTE_QUEUE);
    write_config("outbox = elsewhere\n" VOTE_QUEUE);
    expect_contains(reload(), "takes a restart");
    assert_false(exists("elsewhere"));
}

TEST(a_running_job_finishes_under_the_config_that_it_began_with)
{
    daemon_start_with_config(formatted(NAP_QUEUE "%s", gate_option()));
    gate_close();
    drop("inbox/nap/a", "0\n");
    gate_await(1);
    write_config(VOTE_QUEUE);
    expect_contains(reload(), "reloaded");
    gate_open();
    expect_starts_with(wait_for_file("outbox/nap/a.out"), "1 ");
}

TEST(a_waiting_file_gets_the_new_limits)
{
    daemon_start_with_config(VOTE_QUEUE "min_age = 1h\n");
    drop("inbox/vote/a", VOTE_FOR_D);
    WAIT_UNTIL(strstr(run_graderd(0, "status", ".").out, "min_age") != NULL);
    write_config(VOTE_QUEUE);
    reload();
    expect_file("outbox/vote/a.out", "D\n");
}

TEST(a_library_copied_over_a_loaded_one_changes_nothing_until_the_reload)
{
    copy(FIXTURE_DIR "/nap.so", "mine.so");
    daemon_start_with_config(formatted("[queue mine]\nplugin = ./mine.so\n%s", gate_option()));
    gate_close();
    drop("inbox/mine/running", "0\n");
    gate_await(1);

    write_file("mine.so", "half of a library");
    expect_contains(reload(), "can't load");
    copy(FIXTURE_DIR "/greet.so", "mine.so");
    drop("inbox/mine/before", "0\n");
    gate_open();
    expect_starts_with(wait_for_file("outbox/mine/running.out"), "1 ");
    assert_null(strstr(wait_for_file("outbox/mine/before.out"), "Hello"));

    write_config("[queue mine]\nplugin = ./mine.so\n");
    reload();
    drop("inbox/mine/after", "0");
    expect_file("outbox/mine/after.out", "Hello, 0\n");
}

TEST(reloads_during_a_stream_of_jobs_lose_and_double_nothing)
{
    daemon_start_with_config(VOTE_QUEUE);
    for (int i = 0; i < RELOADS * FILES_PER_RELOAD; i++) {
        /* The queue's place in the config changes, and these files are routed by content. */
        if (i % FILES_PER_RELOAD == 0) {
            reload();
            write_config(i / FILES_PER_RELOAD % 2 ? VOTE_QUEUE : NAP_QUEUE VOTE_QUEUE);
        }
        drop(formatted("inbox/%d", i), VOTE_FOR_R);
    }
    for (int i = 0; i < RELOADS * FILES_PER_RELOAD; i++) {
        expect_file(formatted("outbox/%d.out", i), "R\n");
    }
    daemon_stop();
    assert_null(strchr(list_files("outbox"), '~'));
}

TEST(sigterm_leaves_a_running_job_in_the_inbox_for_the_next_start)
{
    daemon_start_with_config(NAP_QUEUE);
    drop("inbox/nap/a", "600000\n");
    WAIT_UNTIL(daemon_has_open("inbox/nap/a"));
    daemon_stop();
    assert_string_equal(list_files("inbox"), "nap/a");
    assert_string_equal(list_files("outbox"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_reload_adds_and_removes_queues),
        system_test(a_bad_config_leaves_the_old_one_running_and_says_why),
        system_test(moving_a_folder_takes_a_restart),
        system_test(a_running_job_finishes_under_the_config_that_it_began_with),
        system_test(a_waiting_file_gets_the_new_limits),
        system_test(a_library_copied_over_a_loaded_one_changes_nothing_until_the_reload),
        system_test(reloads_during_a_stream_of_jobs_lose_and_double_nothing),
        system_test(sigterm_leaves_a_running_job_in_the_inbox_for_the_next_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
