/* Each disk is an ext4 image. To cut the power, it is told to drop what it hasn't written. */
#include "mounts.h"
#include "scenario.h"

#include "lib/memory.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FEWEST_STEPS = 30,
    EXAM_STRIDE = 9, /* an exam has several times as many steps */
    BURST = 300      /* enough for whole batches, which are synced in another way than lone jobs */
};

static const char *const DISKS[] = {FAULT_DISKS};

static int run_quietly(const char *line)
{
    struct process shell = process_start((const char *const[]){"sh", "-c", line, NULL}, "");
    return process_end(&shell).status;
}

static void make_disks(void)
{
    for (size_t i = 0; i < COUNT_OF(DISKS); i++) {
        const char *line =
            formatted("d=%s; PATH=$PATH:/sbin; mkdir $d && truncate -s 32M $d.img && "
                      "mkfs.ext4 -q $d.img && mount -o loop $d.img $d",
                      DISKS[i]);
        if (run_quietly(line) != 0) {
            print_message("there are no loop devices here, or no mkfs.ext4\n");
            skip();
        }
    }
}

static int remove_disks(void **state)
{
    for (size_t i = 0; i < COUNT_OF(DISKS); i++) {
        umount2(DISKS[i], MNT_DETACH);
    }
    return scratch_leave(state);
}

static void remount(void)
{
    for (size_t i = 0; i < COUNT_OF(DISKS); i++) {
        WAIT_UNTIL(umount(DISKS[i]) == 0); /* a dying worker may still have an input open */
        assert_int_equal(run_quietly(formatted("mount -o loop %s.img %s", DISKS[i], DISKS[i])), 0);
    }
}

static void cut_power_at_every_step(const struct layout *layout)
{
    make_disks();
    int step = scenario_first_step(SCENARIO_STRIDE);
    for (bool cut = true; cut; step += scenario_stride(SCENARIO_STRIDE)) {
        scenario_begin(layout);
        assert_int_equal(run_quietly("sync -f one other"), 0);
        struct process faulty = scenario_start_faulty(FAULT_POWER_CUT, step, true);
        cut = process_end(&faulty).status == 128 + SIGKILL;
        remount();
        scenario_consume(layout->outbox);
        struct process clean = process_start(GRADERD_COMMAND("watch", "-c", CONFIG, "--once"), "");
        assert_in_range(process_end(&clean).status, 0, 1);
        scenario_check(layout, step);
    }
    assert_true(step > FEWEST_STEPS);
}

TEST(a_power_cut_at_any_step_loses_and_doubles_nothing)
{
    cut_power_at_every_step(&TOGETHER);
}

TEST(a_power_cut_at_any_step_across_disks_loses_and_doubles_nothing)
{
    cut_power_at_every_step(&APART);
}

static void set_exam(void)
{
    assert_int_equal(run_quietly("rm -rf one/*"), 0);
    write_config("inbox = one/inbox\noutbox = one/outbox\ndone = one/done\nstate = one/state\n"
                 "failed = one/failed\n[queue omr]\nplugin = " BUILD_DIR "/plugins/omr.so\n");
    write_file("one/inbox/omr/quiz/first", OMR_B_THEN_A);
    write_file("one/inbox/omr/quiz/second", OMR_B_THEN_A);
    write_file("one/inbox/omr/quiz/key.csv", "BC\n");
    write_file("one/inbox/omr/quiz/corrections.csv", "source,question,answer\nsecond,2,C\n");
    write_file("one/inbox/omr/quiz/layout.json",
               read_file(SOURCE_DIR "/tests/omr/layout/version_1.json"));
    assert_int_equal(run_quietly("sync -f one"), 0);
}

static const char *describe_exam(void)
{
    return formatted("%s\n%s\n%s\n%s", list_visible_files("one/done"), list_files("one/outbox"),
                     list_files("one/state/layouts"),
                     read_file("one/outbox/omr/quiz/gradebook.csv"));
}

/* The last round runs to its end, so it shows that what `watch --once` wrote is on disk. */
TEST(an_exam_gets_the_same_grades_wherever_the_power_is_cut)
{
    make_disks();
    set_exam();
    run_graderd(0, "watch", "-c", CONFIG, "--once");
    const char *expected = describe_exam();
    expect_contains(expected, ",2,2,100,");
    int step = scenario_first_step(EXAM_STRIDE);
    for (bool cut = true; cut; step += scenario_stride(EXAM_STRIDE)) {
        set_exam();
        struct process faulty = scenario_start_faulty(FAULT_POWER_CUT, step, true);
        cut = strstr(process_end(&faulty).err, FAULT_FIRED) != NULL;
        fault_cut_power("one");
        remount();
        run_graderd(0, "watch", "-c", CONFIG, "--once");
        assert_string_equal(describe_exam(), expected);
    }
    assert_true(step > FEWEST_STEPS);
}

TEST(results_and_inputs_that_their_writer_never_synced_are_whole_after_a_power_cut)
{
    make_disks();
    for (int i = 0; i < BURST; i++) {
        write_file(formatted("one/inbox/vote/%d", i), VOTE_FOR_D);
    }
    run_graderd(0, "watch", "one", "--once");
    write_file("one/never-synced", "this shows that the cut is real");
    assert_int_equal(fault_cut_power("one"), 0);
    remount();

    assert_false(exists("one/never-synced"));
    for (int i = 0; i < BURST; i++) {
        assert_string_equal(read_file(formatted("one/done/vote/%d", i)), VOTE_FOR_D);
        assert_string_equal(read_file(formatted("one/outbox/vote/%d.out", i)), "D\n");
    }
}

static void resize_disk(const char *size)
{
    assert_int_equal(run_quietly(formatted("PATH=$PATH:/sbin; truncate -s %s one.img && "
                                           "losetup -c $(findmnt -no SOURCE one)",
                                           size)),
                     0);
}

/* A large input is mapped, so the error reaches its worker as a signal. */
TEST(a_read_error_in_the_middle_of_an_input_is_not_its_failure)
{
    make_disks();
    write_file("one/inbox/vote/large", repeated("DDR\n", 5000000));
    remount(); /* to empty the cache */
    write_config("inbox = one/inbox\n[queue vote]\nplugin = vote.so\n");
    resize_disk("16M");

    const char *log = run_graderd(1, "watch", "-c", CONFIG, "--once").err;
    expect_contains(log, "queue vote is paused: can't read large: Input/output error");
    assert_string_equal(list_files("outbox"), "");
    assert_true(exists("one/inbox/vote/large"));
}

#define disk_test(test) cmocka_unit_test_setup_teardown(test, scratch_enter, remove_disks)

int main(void)
{
    if (!mounts_go_private() || access("/dev/loop-control", W_OK) != 0) {
        puts("skipped: a power cut takes root and loop devices");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        disk_test(a_power_cut_at_any_step_loses_and_doubles_nothing),
        disk_test(a_power_cut_at_any_step_across_disks_loses_and_doubles_nothing),
        disk_test(an_exam_gets_the_same_grades_wherever_the_power_is_cut),
        disk_test(results_and_inputs_that_their_writer_never_synced_are_whole_after_a_power_cut),
        disk_test(a_read_error_in_the_middle_of_an_input_is_not_its_failure),
    };
    scenario_choose_tests();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
