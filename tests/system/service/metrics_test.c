#include "harness/harness.h"

#include <signal.h>
#include <string.h>

static void expect_series(const char *series)
{
    WAIT_UNTIL(strstr(wait_for_file("graderd.prom"), formatted("\ngraderd_%s\n", series)) != NULL);
}

TEST(metrics_give_depth_totals_and_latency_and_survive_a_reload)
{
    daemon_start_with_config(
        "metrics = graderd.prom\ngrace = 1h\n[queue vote]\nplugin = vote.so\n");
    expect_series("jobs_total{queue=\"vote\",outcome=\"done\"} 0");
    drop("inbox/vote/a", VOTE_FOR_D);
    drop("inbox/vote/b", VOTE_FOR_R);
    drop("inbox/vote/typo", VOTE_WITH_TYPO);
    drop("inbox/vote/empty", "");
    expect_series("latency_seconds_count{queue=\"vote\"} 3");

    kill(daemon_pid(), SIGHUP);
    WAIT_UNTIL(strstr(daemon_log(), "reloaded") != NULL);
    daemon_stop();
    expect_series("queue_depth{queue=\"vote\"} 1");
    expect_series("jobs_total{queue=\"vote\",outcome=\"done\"} 2");
    expect_series("jobs_total{queue=\"vote\",outcome=\"failed\"} 1");
    expect_series("latency_seconds_bucket{queue=\"vote\",le=\"600\"} 3");
}

TEST(a_queues_name_stays_a_label)
{
    daemon_start_with_config("metrics = graderd.prom\n[queue a\"b\\c]\nplugin = vote.so\n");
    expect_series("queue_depth{queue=\"a\\\"b\\\\c\"} 0");
}

TEST(a_metrics_file_that_cannot_be_written_stops_no_work)
{
    daemon_start_with_config("metrics = missing/graderd.prom\n[queue vote]\nplugin = vote.so\n");
    drop("inbox/vote/a", VOTE_FOR_D);
    expect_file("outbox/vote/a.out", "D\n");
    expect_contains(daemon_log(), "missing/graderd.prom: No such file or directory");
}

TEST(metrics_may_not_go_in_the_inbox)
{
    write_config("metrics = inbox/graderd.prom\n[queue vote]\nplugin = vote.so\n");
    expect_contains(run_graderd(2, "check-config", CONFIG).err, CONFIG ":4: metrics can't");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(metrics_give_depth_totals_and_latency_and_survive_a_reload),
        system_test(a_queues_name_stays_a_label),
        system_test(a_metrics_file_that_cannot_be_written_stops_no_work),
        system_test(metrics_may_not_go_in_the_inbox),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
