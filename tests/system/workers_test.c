/* How jobs share the worker processes. */
#include "harness/harness.h"

#include <stdlib.h>

#define NAP_QUEUE "[queue nap]\nplugin = nap\ntimeout = 1h\n"

enum {
    NAP_COUNT = 6
};

/* What tests/plugins/nap.c answers. */
struct nap {
    long long jobs_in_process;
    long long began;
    long long ended;
};

static void drop_nap(int number, const char *milliseconds)
{
    drop(formatted("inbox/nap/%d", number), milliseconds);
}

static struct nap wait_for_nap(int number)
{
    struct nap nap;
    char *rest = NULL;
    nap.jobs_in_process = strtoll(wait_for_file(formatted("outbox/nap/%d.out", number)), &rest, 10);
    nap.began = strtoll(rest, &rest, 10);
    nap.ended = strtoll(rest, NULL, 10);
    return nap;
}

static int most_naps_at_once(int workers)
{
    for (int i = 0; i < NAP_COUNT; i++) {
        drop_nap(i, "100\n");
    }
    gate_close();
    daemon_start_with_config(formatted("workers = %d\n" NAP_QUEUE "%s", workers, gate_option()));
    gate_await((size_t)workers);
    gate_open();
    struct nap naps[NAP_COUNT];
    for (int i = 0; i < NAP_COUNT; i++) {
        naps[i] = wait_for_nap(i);
    }
    int most = 0;
    for (int i = 0; i < NAP_COUNT; i++) {
        int running = 0;
        for (int j = 0; j < NAP_COUNT; j++) {
            running += naps[j].began <= naps[i].began && naps[i].began < naps[j].ended;
        }
        most = running > most ? running : most;
    }
    return most;
}

TEST(one_worker_runs_one_job_at_a_time)
{
    assert_int_equal(most_naps_at_once(1), 1);
}

TEST(three_workers_run_jobs_side_by_side_but_never_four)
{
    assert_int_equal(most_naps_at_once(3), 3);
}

TEST(a_worker_serves_one_job_after_another)
{
    daemon_start_with_config(NAP_QUEUE);
    for (int i = 1; i <= NAP_COUNT; i++) {
        drop_nap(i, "0\n");
        assert_int_equal(wait_for_nap(i).jobs_in_process, i);
    }
}

TEST(a_slow_queue_does_not_starve_another)
{
    daemon_start_with_config("workers = 1\n" NAP_QUEUE "[queue vote]\nplugin = vote\n");
    drop_nap(0, "600000\n");
    WAIT_UNTIL(daemon_has_open("inbox/nap/0"));
    for (int i = 1; i < NAP_COUNT; i++) {
        drop_nap(i, "600000\n");
    }
    drop("inbox/vote/in-its-folder", VOTE_FOR_D);
    expect_file("outbox/vote/in-its-folder.out", "D\n");
    drop("inbox/by-its-content", VOTE_FOR_R);
    expect_file("outbox/by-its-content.out", "R\n");
    assert_string_equal(list_files("outbox/nap"), "");
}

TEST(a_result_waits_only_a_moment_for_the_slow_jobs_behind_it)
{
    daemon_start_with_config(formatted("workers = 1\n" NAP_QUEUE "%s", gate_option()));
    gate_close();
    drop_nap(0, "0\n");
    gate_await(1);
    drop_nap(1, "600000\n");
    drop_nap(2, "600000\n");
    await_status("nap/2: ");
    gate_open();
    assert_int_equal(wait_for_nap(0).jobs_in_process, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(one_worker_runs_one_job_at_a_time),
        system_test(three_workers_run_jobs_side_by_side_but_never_four),
        system_test(a_worker_serves_one_job_after_another),
        system_test(a_slow_queue_does_not_starve_another),
        system_test(a_result_waits_only_a_moment_for_the_slow_jobs_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
