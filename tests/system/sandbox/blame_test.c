/* A file isn't failed for what was done by another file, by the plugin's start, or from outside. */
#include "rogue.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/pidfd.h>
#include <unistd.h>

#define JOB ROGUE_INBOX "job"
#define GATE "gate"
#define FAULT "fault"

/* The plugin waits for the file GATE, and then answers with the input's last byte. */
static const char *order_to_wait(void)
{
    return formatted("await %s\n!", scratch_path(GATE));
}

static int count_in_log(const char *text)
{
    int count = 0;
    for (const char *next = daemon_log(); (next = strstr(next, text)) != NULL; next++) {
        count++;
    }
    return count;
}

static bool is_readable(int fd)
{
    return poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) == 1;
}

static void wait_for_exit(int process)
{
    assert_true(process >= 0);
    WAIT_UNTIL(is_readable(process));
    close(process);
}

static void end_worker_with(const char *path, int signal)
{
    pid_t worker = rogue_worker_with(path);
    int process = pidfd_open(worker, 0);
    assert_int_equal(kill(worker, signal), 0);
    wait_for_exit(process);
}

TEST(a_job_whose_worker_is_killed_from_outside_is_tried_again)
{
    rogue_start("");
    drop(JOB, order_to_wait());
    end_worker_with(JOB, SIGKILL);
    end_worker_with(JOB, SIGTERM);
    write_file(GATE, "");
    expect_file(ROGUE_OUTBOX "job.out", "! done\n");
    assert_string_equal(list_files("outbox"), "rogue/job.out");
}

TEST(a_crash_from_the_damage_of_an_earlier_file_does_not_convict_the_next)
{
    rogue_start("");
    assert_string_equal(rogue_answer("vandal", "do-damage"), "done\n");
    assert_string_equal(rogue_answer("victim", "echo\n"), "echo\ndone\n");
}

TEST(the_output_of_an_attempt_that_was_given_up_is_neither_kept_nor_counted)
{
    const char *order = formatted("echo\n%s", repeated("0123456789", 40000));
    rogue_start("max_output = 512K\n");
    assert_string_equal(rogue_answer("vandal", "do-damage"), "done\n");
    assert_string_equal(rogue_answer("victim", order), formatted("%sdone\n", order));
}

TEST(a_plugin_that_forges_its_return_and_hangs_does_not_convict_the_next_file)
{
    rogue_start("timeout = 1s\n");
    assert_string_equal(rogue_answer("forger", "end-task-and-sleep"), "forged\n");
    assert_string_equal(rogue_answer("next", "behave"), "done\n");
}

TEST(a_worker_that_prints_while_it_has_no_job_is_ended)
{
    rogue_start("");
    drop(JOB, order_to_wait());
    int worker = pidfd_open(rogue_worker_with(JOB), 0);
    write_file(GATE, "");
    assert_string_equal(rogue_answer("forger", "end-task-and-print"), "forged\n");
    wait_for_exit(worker);
    assert_string_equal(rogue_answer("next", "behave"), "done\n");
}

/* The daemon is running, and no new worker can start while the file FAULT exists. */
static void expect_pause_while_workers_cannot_start(void)
{
    drop(JOB, order_to_wait());
    rogue_worker_with(JOB);
    write_file(FAULT, "");
    end_worker_with(JOB, SIGKILL);
    WAIT_UNTIL(count_in_log("is paused") > 0);
    expect_contains(daemon_log(), "doesn't start: the plugin crashed");
    drop(ROGUE_INBOX "later", "behave");
    let_time_pass(400); /* for another attempt */
    assert_string_equal(list_files("outbox"), "");

    write_file(GATE, "");
    assert_int_equal(unlink(FAULT), 0);
    expect_file(ROGUE_OUTBOX "job.out", "! done\n");
    expect_file(ROGUE_OUTBOX "later.out", "done\n");
    assert_int_equal(count_in_log("is paused"), 1);
    assert_int_equal(count_in_log("has resumed"), 1);
}

static void expect_refused_config(const char *cause)
{
    const char *log = run_graderd(2, "watch", "-c", CONFIG).err;
    expect_contains(log, "can't load");
    expect_contains(log, cause);
}

TEST(a_worker_that_dies_at_load_pauses_its_queue_and_fails_no_input)
{
    rogue_configure_at_load(formatted("segfault-if-present %s", scratch_path(FAULT)));
    daemon_start("-c", CONFIG);
    expect_pause_while_workers_cannot_start();
}

TEST(a_worker_that_dies_in_prepare_pauses_its_queue_and_fails_no_input)
{
    rogue_start(formatted("prepare = segfault-if-present %s\n", scratch_path(FAULT)));
    expect_pause_while_workers_cannot_start();
}

TEST(a_plugin_that_always_crashes_at_load_is_refused_with_the_config)
{
    rogue_configure_at_load("abort no licence");
    expect_refused_config("no licence");
}

TEST(a_plugin_that_always_hogs_memory_in_prepare_is_refused_with_the_config)
{
    write_config("[queue rogue]\nplugin = rogue\nmemory = 32M\nprepare = hog-with-check\n");
    expect_refused_config("ran out of memory: the limit is 32M");
}

TEST(a_busy_worker_dies_with_the_daemon)
{
    rogue_start("");
    drop(JOB, order_to_wait());
    int worker = pidfd_open(rogue_worker_with(JOB), 0);
    daemon_end(SIGKILL);
    wait_for_exit(worker);
    assert_string_equal(list_files("inbox"), "rogue/job");
}

TEST(an_input_that_is_truncated_while_mapped_gives_one_right_result)
{
    const char *order = order_to_wait();
    rogue_start("settle = 50ms\n");
    drop(JOB, formatted("%s%s", order, repeated("padding", 30000)));
    const char *maps = formatted("/proc/%d/maps", rogue_worker_with(JOB));
    WAIT_UNTIL(strstr(read_file(maps), JOB) != NULL);
    assert_int_equal(truncate(JOB, (off_t)strlen(order)), 0);
    write_file(GATE, "");

    expect_file(ROGUE_OUTBOX "job.out", "! done\n");
    daemon_stop();
    assert_string_equal(list_files("outbox"), "rogue/job.out");
    assert_string_equal(list_files("inbox"), "");
    assert_string_equal(read_file("done/rogue/job"), order);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_job_whose_worker_is_killed_from_outside_is_tried_again),
        system_test(a_crash_from_the_damage_of_an_earlier_file_does_not_convict_the_next),
        system_test(the_output_of_an_attempt_that_was_given_up_is_neither_kept_nor_counted),
        system_test(a_plugin_that_forges_its_return_and_hangs_does_not_convict_the_next_file),
        system_test(a_worker_that_prints_while_it_has_no_job_is_ended),
        system_test(a_worker_that_dies_at_load_pauses_its_queue_and_fails_no_input),
        system_test(a_worker_that_dies_in_prepare_pauses_its_queue_and_fails_no_input),
        system_test(a_plugin_that_always_crashes_at_load_is_refused_with_the_config),
        system_test(a_plugin_that_always_hogs_memory_in_prepare_is_refused_with_the_config),
        system_test(a_busy_worker_dies_with_the_daemon),
        system_test(an_input_that_is_truncated_while_mapped_gives_one_right_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
