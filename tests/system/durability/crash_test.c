#include "scenario.h"

#include <signal.h>
#include <stdlib.h>

enum {
    FEWEST_STEPS = 30, /* if a loop ends sooner, the faults have stopped reaching the program */
    KILLS = 200,
    FILES_PER_KILL = 5,
    LONGEST_LIFE = 12 /* milliseconds */
};

static bool crashes_at(int step)
{
    struct process faulty = scenario_start_faulty(FAULT_CRASH, step, true);
    return process_end(&faulty).status == 128 + SIGKILL;
}

static void recover(const struct layout *layout, int step)
{
    struct process clean = process_start(GRADERD_COMMAND("watch", "-c", CONFIG, "--once"), "");
    assert_in_range(process_end(&clean).status, 0, 1);
    scenario_check(layout, step);
}

static void crash_at_every_step(const struct layout *layout)
{
    int step = scenario_first_step(SCENARIO_STRIDE);
    for (bool crashed = true; crashed; step += scenario_stride(SCENARIO_STRIDE)) {
        scenario_begin(layout);
        crashed = crashes_at(step);
        scenario_consume(layout->outbox);
        /* Recovery has steps of its own, so it is cut short too, at a varying one. */
        crashes_at(1 + step % 11);
        scenario_consume(layout->outbox);
        recover(layout, step);
    }
    assert_true(step > FEWEST_STEPS);
}

TEST(a_crash_at_any_step_loses_and_doubles_nothing)
{
    crash_at_every_step(&TOGETHER);
}

TEST(a_crash_at_any_step_across_filesystems_loses_and_doubles_nothing)
{
    crash_at_every_step(&APART);
}

static size_t count_files(const char *folder)
{
    size_t count = 1;
    for (const char *next = list_files(folder); *next != '\0'; next++) {
        count += *next == ',';
    }
    return count;
}

TEST(random_kills_during_a_stream_of_jobs_lose_and_double_nothing)
{
    unsigned seed = 1;
    int files = 0;
    write_config("[queue vote]\nplugin = vote.so\n");
    for (int kill = 0; kill < KILLS; kill++) {
        daemon_start("-c", CONFIG);
        for (int i = 0; i < FILES_PER_KILL; i++, files++) {
            drop(formatted("inbox/vote/%d", files), files % 3 ? VOTE_FOR_D : VOTE_FOR_R);
        }
        let_time_pass(rand_r(&seed) % LONGEST_LIFE);
        daemon_end(SIGKILL);
        scenario_consume("outbox");
    }
    run_graderd(0, "watch", "-c", CONFIG, "--once");
    scenario_consume("outbox");

    for (int i = 0; i < files; i++) {
        assert_string_equal(read_file(formatted("done/vote/%d", i)),
                            i % 3 ? VOTE_FOR_D : VOTE_FOR_R);
        assert_string_equal(read_file(formatted("consumed/vote/%d.out", i)), i % 3 ? "D\n" : "R\n");
    }
    assert_int_equal(count_files("done"), files);
    assert_int_equal(count_files("consumed"), files);
    assert_string_equal(list_files("inbox"), "");
    assert_string_equal(list_files("outbox"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_crash_at_any_step_loses_and_doubles_nothing),
        apart_test(a_crash_at_any_step_across_filesystems_loses_and_doubles_nothing),
        system_test(random_kills_during_a_stream_of_jobs_lose_and_double_nothing),
    };
    scenario_choose_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
