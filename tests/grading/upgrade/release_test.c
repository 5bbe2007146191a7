/* A root that release 0.1.0 wrote opens with the same grades. README.md says what is in it. */
#include "grading/records/actions.h"

#include "base/path.h"
#include "durability/scenario.h"

#define HERE SOURCE_DIR "/tests/grading/upgrade"
#define SCANNED "omr/course/scanned"
#define TYPED "omr/course/typed"
#define FORGOTTEN "204211"

enum {
    CRASH_STRIDE = 9,
    FEWEST_STEPS = 100 /* if the loop ends sooner, the faults have stopped reaching the grader */
};

static void unpack(void)
{
    shell("tar -x --no-same-owner -f '" HERE "/root.tar.xz'");
}

static void expect_same_grades(void)
{
    static const char *const EXAMS[] = {"hw", SCANNED, TYPED, NULL};
    for (const char *const *exam = EXAMS; *exam != NULL; exam++) {
        assert_string_equal(read_file(formatted("outbox/%s/gradebook.csv", *exam)),
                            read_file(formatted(HERE "/gradebooks/%s.csv", path_name(*exam))));
    }
    assert_string_equal(list_files("outbox/" SCANNED "/students"),
                        "204137.html, 204137.pdf, 204174.html, 204174.pdf");
    assert_string_equal(files_holding(FORGOTTEN, "outbox/" SCANNED), "");
}

/* Only this layout gives these answers, since it reads the options backwards. */
static void expect_layout_in_force(void)
{
    shell("cp done/" SCANNED "/scans.pdf inbox/" SCANNED "/again.pdf");
    run_once(0);
    expect_starts_with(read_file("outbox/" SCANNED "/again.pdf.out"), "E\nE\nC\nA\n");
}

TEST(it_opens_with_the_same_grades_and_finishes_its_batch)
{
    unpack();
    run_once(0);
    expect_same_grades();
    expect_file("outbox/" TYPED "/unfinished.txt.out", "A\nE\nE\nE\n");
    expect_lacks(list_files("outbox"), ".graderd-");
    assert_string_equal(list_files("state/parcels"), "");
    shell("rm outbox/hw/gradebook.csv outbox/omr/course/*/gradebook.csv");
    run_once(0);
    expect_same_grades();
}

TEST(no_sheet_is_read_again)
{
    const char *results = "stat -c '%n %i %y' outbox/" SCANNED "/scans.pdf.* "
                          "outbox/" SCANNED "/torn.jpg.err outbox/" TYPED "/pile.txt.*";
    unpack();
    const char *before = shell(results);
    const char *log = run_once(0);
    expect_lacks(log, "scans.pdf");
    expect_lacks(log, "pile.txt");
    assert_string_equal(shell(results), before);
}

TEST(its_layout_reads_a_new_scan)
{
    unpack();
    expect_layout_in_force();
}

TEST(once_opened_it_can_be_rebuilt_without_its_state)
{
    unpack();
    run_once(0);
    shell("rm -r state outbox/hw/gradebook.csv outbox/omr/course/*/gradebook.csv");
    rebuild();
    expect_same_grades();
    expect_layout_in_force();
}

TEST(without_its_ledger_its_gradebooks_are_left_alone)
{
    unpack();
    const char *gradebooks = "cat outbox/hw/gradebook.csv outbox/omr/course/*/gradebook.csv";
    const char *before = shell(gradebooks);
    shell("rm " LEDGER);
    expect_contains(run_once(1), "no record");
    assert_string_equal(shell(gradebooks), before);
}

TEST(a_crash_at_any_step_of_the_upgrade_changes_no_grade)
{
    int step = scenario_first_step(CRASH_STRIDE);
    for (bool crashed = true; crashed; step += scenario_stride(CRASH_STRIDE)) {
        shell("rm -rf inbox outbox done failed state");
        unpack();
        shell("sed -i 's,plugin = ,&" BUILD_DIR "/plugins/,' " CONFIG);
        struct process faulty = scenario_start_faulty(FAULT_CRASH, step, true);
        crashed = count_in(process_end(&faulty).err, FAULT_FIRED) > 0;
        run_once(0);
        expect_same_grades();
        shell("rm -r state outbox/hw/gradebook.csv outbox/omr/course/*/gradebook.csv");
        rebuild();
        expect_same_grades();
    }
    assert_true(step > FEWEST_STEPS);
}

int main(void)
{
    scenario_choose_tests();
    const struct CMUnitTest tests[] = {
        system_test(it_opens_with_the_same_grades_and_finishes_its_batch),
        system_test(no_sheet_is_read_again),
        system_test(its_layout_reads_a_new_scan),
        system_test(once_opened_it_can_be_rebuilt_without_its_state),
        system_test(without_its_ledger_its_gradebooks_are_left_alone),
        system_test(a_crash_at_any_step_of_the_upgrade_changes_no_grade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
