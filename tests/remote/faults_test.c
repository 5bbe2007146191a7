/* Machines, the broker and the courier die, and no file is lost or blamed. */
#include "cluster.h"

#include <signal.h>
#include <string.h>

#define QUEUES                                                                                     \
    "[queue yes]\nplugin = vote\nremote.use = yes\n[queue only]\nplugin = vote\nremote.use = "     \
    "only\n[queue nap]\nplugin = nap\nremote.use = only\n"

TEST(with_no_broker_yes_works_here_and_only_waits)
{
    write_config(with_remote(QUEUES));
    drop("inbox/only/a", VOTE_FOR_D);
    run_graderd(1, "watch", "--config", CONFIG, "--once");
    daemon_start("--config", CONFIG);
    drop("inbox/yes/a", VOTE_FOR_R);
    expect_file("outbox/yes/a.out", "R\n");
    await_status("can't reach the broker at nats://");
    let_time_pass(2500);
    assert_null(strstr(strstr(daemon_log(), "can't reach") + 1, "can't reach"));
    assert_string_equal(list_files("inbox"), "only/a");
    machine_start_with(with_remote(""), "trying on");
    broker_start("");
    expect_file("outbox/only/a.out", "D\n");
    assert_string_equal(list_files("failed"), "");
}

TEST(yes_spreads_a_pile_and_takes_it_back_when_the_broker_dies)
{
    broker_start("");
    struct process *machine = machine_start();
    daemon_start_with_config(
        formatted("workers = 1\n%s", with_remote("[queue nap]\nplugin = nap\nremote.use = yes\n")));
    await_status("0 of 1 busy");
    for (int i = 0; i < 4; i++) {
        drop(formatted("inbox/nap/%d", i), "1000\n");
    }
    WAIT_UNTIL(machine_has_worker(machine));
    broker_kill();
    WAIT_UNTIL(strcmp(list_files("outbox"), "nap/0.out, nap/1.out, nap/2.out, nap/3.out") == 0);
}

static struct process *start_a_long_task(void)
{
    broker_start("");
    struct process *machine = machine_start();
    daemon_start_with_config(with_remote(QUEUES));
    drop("inbox/nap/a", "2000\n");
    WAIT_UNTIL(machine_has_worker(machine));
    return machine;
}

static void expect_one_answer(void)
{
    wait_for_file("outbox/nap/a.out");
    drop("inbox/only/later", VOTE_FOR_D);
    expect_file("outbox/only/later.out", "D\n");
    daemon_stop();
    assert_string_equal(list_files("outbox"), "nap/a.out, only/later.out");
}

TEST(a_dead_machines_task_goes_to_another)
{
    machine_end(start_a_long_task(), SIGKILL);
    machine_start();
    expect_one_answer();
}

TEST(a_task_that_two_machines_did_is_committed_once)
{
    struct process *frozen = start_a_long_task();
    kill(frozen->pid, SIGSTOP);
    struct process *other = machine_start();
    WAIT_UNTIL(machine_has_worker(other) || exists("outbox/nap/a.out"));
    kill(frozen->pid, SIGCONT);
    expect_one_answer();
}

TEST(a_broker_that_has_lost_its_store_loses_no_task)
{
    machine_end(start_a_long_task(), SIGKILL);
    broker_kill();
    broker_start("");
    machine_start();
    expect_one_answer();
}

TEST(a_dead_courier_is_replaced)
{
    start_a_long_task();
    shell(formatted("pkill -9 -P %d graderd-remote", daemon_pid()));
    expect_one_answer();
}

TEST(a_file_that_keeps_killing_machines_fails_once)
{
    broker_start("");
    daemon_start_with_config(with_remote(QUEUES));
    drop("inbox/nap/a", "25000\n");
    for (int i = 0; i < 5; i++) {
        struct process *machine = machine_start();
        WAIT_UNTIL(machine_has_worker(machine));
        machine_end(machine, SIGTERM);
    }
    machine_start();
    expect_contains(wait_for_file("outbox/nap/a.err"),
                    "tried 5 times: each machine that took it died");
    drop("inbox/nap/b", "0\n");
    wait_for_file("outbox/nap/b.out");
    assert_string_equal(list_files("outbox"), "nap/a.err, nap/b.out");
}

TEST(a_reload_that_drops_the_broker_has_waiting_files_done_here)
{
    daemon_start_with_config(with_remote(QUEUES));
    drop("inbox/only/a", VOTE_FOR_D);
    WAIT_UNTIL(daemon_has_open("inbox/only/a"));
    write_config("[queue only]\nplugin = vote\n");
    kill(daemon_pid(), SIGHUP);
    expect_file("outbox/only/a.out", "D\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cluster_test(with_no_broker_yes_works_here_and_only_waits),
        cluster_test(yes_spreads_a_pile_and_takes_it_back_when_the_broker_dies),
        cluster_test(a_dead_machines_task_goes_to_another),
        cluster_test(a_task_that_two_machines_did_is_committed_once),
        cluster_test(a_broker_that_has_lost_its_store_loses_no_task),
        cluster_test(a_dead_courier_is_replaced),
        cluster_test(a_file_that_keeps_killing_machines_fails_once),
        cluster_test(a_reload_that_drops_the_broker_has_waiting_files_done_here),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
