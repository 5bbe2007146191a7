#include "durability/scenario.h"
#include "school.h"

enum {
    /* Every step takes minutes; FAULT_STRIDE=1 in the environment does that. */
    DEFAULT_STRIDE = 9,
    FEWEST_STEPS = 60 /* if a loop ends sooner, the faults have stopped reaching the program */
};

static void run_command(const char *command)
{
    process_run(0, (const char *const[]){"sh", "-c", command, NULL}, "");
}

static void expect_whole_exam(const char *failed)
{
    expect_scores("e", "11=4 22=3 =?");
    assert_string_equal(list_visible_files("done/quiz/e"),
                        "corrections.csv, early, key.csv, late, layout.json");
    assert_string_equal(list_files(failed), "quiz/e/other");
    assert_string_equal(list_files("outbox/quiz/e"),
                        "corrections.csv.out, early.json, early.out, gradebook.csv, "
                        "gradebook.xlsx, key.csv.out, late.json, late.out, layout.json.out, "
                        "other.err, report.html");
    assert_string_equal(list_files("state/layouts"), "quiz/e/.layout");
}

/* The layout moves one earlier scan from failed to done, and another the other way. */
static void crash_throughout(const char *failed, int shift)
{
    write_config(formatted("failed = %s\n" QUIZ_QUEUE, failed));
    hand_in("e/early", "odd 11 A ABCD\n");
    hand_in("e/other", "plain 33 A ABCD\n");
    run_once(1);
    hand_in("e/layout.json", "form odd\n");
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/late", "odd 22 A ABEE\n");
    hand_in("e/corrections.csv", "source,question,answer\n22,3,C\n");
    const char *folders = formatted("inbox outbox done state %s", failed);
    run_command(formatted("tar cf start.tar %s", folders));

    int stride = scenario_stride(DEFAULT_STRIDE);
    int step = 1 + (scenario_first_step(DEFAULT_STRIDE) - 1 + shift) % stride;
    for (bool crashed = true; crashed; step += stride) {
        run_command(formatted("rm -r %s && tar xf start.tar --keep-directory-symlink", folders));
        struct process faulty = scenario_start_faulty(FAULT_CRASH, step, true);
        crashed = count_in(process_end(&faulty).err, FAULT_FIRED) > 0;
        assert_true(exists("done/quiz/e/early") || exists(formatted("%s/quiz/e/early", failed)));
        assert_true(exists("done/quiz/e/other") || exists(formatted("%s/quiz/e/other", failed)));
        run_once(0);
        expect_whole_exam(failed);
    }
    assert_true(step > FEWEST_STEPS);
}

TEST(an_exam_ends_with_the_right_gradebook_wherever_a_crash_comes)
{
    crash_throughout("failed", 0);
}

TEST(so_it_does_when_scans_move_across_filesystems)
{
    crash_throughout("other/failed", DEFAULT_STRIDE / 2);
}

TEST(a_move_that_a_crash_left_in_both_filesystems_is_finished_with_nothing_left_over)
{
    write_config("failed = other/failed\n" QUIZ_QUEUE);
    hand_in("e/other", "plain 33 A ABCD\n");
    hand_in("e/fitting", "odd 11 A ABCD\n");
    run_once(1);
    write_file("other/failed/quiz/e/other", read_file("done/quiz/e/other"));
    hand_in("e/layout.json", "form odd\n");
    run_once(0);
    assert_string_equal(list_visible_files("done"), "quiz/e/fitting, quiz/e/layout.json");
    assert_string_equal(list_files("other/failed"), "quiz/e/other");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_exam_ends_with_the_right_gradebook_wherever_a_crash_comes),
        apart_test(so_it_does_when_scans_move_across_filesystems),
        apart_test(a_move_that_a_crash_left_in_both_filesystems_is_finished_with_nothing_left_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
