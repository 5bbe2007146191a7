/* Large inputs that are within the stated limits. */
#include "actions.h"

#include "durability/scenario.h"
#include "lib/buffer.h"

#include <sys/resource.h>

/* The most kilobytes that any program of these tests has had so far. */
static long peak_memory(void)
{
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_CHILDREN, &usage), 0);
    return usage.ru_maxrss;
}

static void grade_copies(const char *exam, int count, bool are_one_students)
{
    struct buffer rows = {0};
    buffer_append_text(&rows, CORRECTIONS_HEADER);
    for (int page = 1; page <= count; page++) {
        buffer_printf(&rows, "pile#%d,student,%d\n", page, are_one_students ? 7 : page);
    }
    drop(formatted("inbox/omr/%s/corrections.csv", exam), scratch_keep(buffer_take(&rows)));
    drop(formatted("inbox/omr/%s/key.csv", exam), "1,A\n");
    drop(formatted("inbox/omr/%s/pile", exam),
         formatted("%s0\n", repeated("1\n0 255 255 255 255\n", (size_t)count)));
    run_once(0);
}

/* It must come first, since the peak is of all earlier programs. */
TEST(copies_that_corrections_merge_take_no_more_memory_than_separate_sheets)
{
    write_config("[queue omr]\nplugin = omr.so\n");
    grade_copies("separate", 10000, false);
    long separate = peak_memory();
    grade_copies("merged", 10000, true);
    assert_string_equal(scores_in("outbox/omr/merged"), "7=1");
    assert_in_range(peak_memory(), separate, 2 * separate);
}

TEST(a_key_may_have_many_versions_of_the_most_questions)
{
    struct buffer key = {0};
    buffer_append_text(&key, "version,question,answer\n");
    for (int row = 0; row < 12 * 10000; row++) {
        buffer_printf(&key, "%c,%d,B\n", 'A' + row / 10000, 1 + row % 10000);
    }
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", scratch_keep(buffer_take(&key)));
    run_once(0);
    assert_true(exists("done/quiz/e/key.csv"));
}

TEST(a_file_whose_inspection_times_out_fails_and_holds_nothing_up)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/scan", "plain 11 A ABCD\n");
    struct process faulty = scenario_start_faulty(FAULT_TIME_OUT, 1, true);
    assert_int_equal(process_end(&faulty).status, 1);
    expect_contains(read_file("outbox/quiz/e/key.csv.err"), "took too long");
    assert_string_equal(list_files("inbox"), "");
    expect_scores("e", "11=");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(copies_that_corrections_merge_take_no_more_memory_than_separate_sheets),
        system_test(a_key_may_have_many_versions_of_the_most_questions),
        system_test(a_file_whose_inspection_times_out_fails_and_holds_nothing_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
