/* What appears in the outbox, and under which name. */
#include "harness/harness.h"

#include <unistd.h>

TEST(an_error_gives_the_place_the_cause_and_what_to_do)
{
    daemon_start(".");
    drop("inbox/vote/class/poll.txt", VOTE_WITH_TYPO);
    const char *error = wait_for_file("outbox/vote/class/poll.txt.err");
    expect_starts_with(error, "poll.txt:2:3: expected D or R, found ");
    expect_contains(error, "\nFix the file and send it again.\n");
    daemon_stop();
    assert_string_equal(list_files("outbox"), "vote/class/poll.txt.err");
    assert_string_equal(list_files("done"), "");
}

TEST(an_error_with_no_place_leaves_line_and_column_out)
{
    daemon_start_with_config("[queue vote]\nplugin = vote\nmax_input = 4\n");
    drop("inbox/vote/poll.txt", VOTE_FOR_D);
    expect_starts_with(wait_for_file("outbox/vote/poll.txt.err"),
                       "poll.txt: the file is too large");
}

TEST(no_part_of_the_answer_to_a_refused_file_is_published)
{
    daemon_start(".");
    drop("inbox/omr/long.txt",
         formatted("%s1\n0 0 0 0 256\n0\n", repeated("1\n0 255 255 255 255\n", 50000)));
    expect_starts_with(wait_for_file("outbox/omr/long.txt.err"), "long.txt:100002:9: ");
    daemon_stop();
    assert_string_equal(list_files("outbox"), "omr/long.txt.err");
}

TEST(an_answer_larger_than_any_buffer_arrives_whole)
{
    daemon_start(".");
    drop("inbox/omr/long.txt",
         formatted("200000\n%s0\n", repeated("0 255 255 255 255\n255 0 255 255 255\n", 100000)));
    expect_file("outbox/omr/long.txt.out", repeated("A\nB\n", 100000));
}

TEST(empty_and_cut_off_files_fail_once_their_grace_is_over)
{
    daemon_start_with_config("grace = 100ms\n[queue vote]\nplugin = vote\n");
    drop("inbox/vote/empty.txt", "");
    drop("inbox/vote/short.txt", VOTE_CUT_OFF);
    expect_contains(wait_for_file("outbox/vote/empty.txt.err"), "empty.txt:1:1: the file is empty");
    expect_contains(wait_for_file("outbox/vote/short.txt.err"), "the header says 5, found 2");
}

TEST(a_warning_is_there_before_its_answer)
{
    daemon_start(".");
    drop("inbox/omr/sheet.txt", OMR_C_WITH_WARNING);
    expect_file("outbox/omr/sheet.txt.out", "C\n");
    const char *warning = read_file("outbox/omr/sheet.txt.warn");
    expect_starts_with(warning, "sheet.txt:");
    expect_contains(warning, ": warning: ");
}

TEST(a_name_that_is_used_again_is_numbered_in_outbox_and_done_alike)
{
    daemon_start(".");
    drop("inbox/vote/scan.txt", VOTE_FOR_D);
    wait_for_file("done/vote/scan.txt");
    drop("inbox/vote/scan.txt", VOTE_FOR_R);
    expect_file("done/vote/scan~2.txt", VOTE_FOR_R);
    drop("inbox/vote/scan.txt", VOTE_FOR_D);
    expect_file("outbox/vote/scan~3.txt.out", "D\n");
    expect_file("outbox/vote/scan~2.txt.out", "R\n");
    expect_file("outbox/vote/scan.txt.out", "D\n");
    expect_file("done/vote/scan.txt", VOTE_FOR_D);
}

TEST(a_result_is_not_overwritten_after_its_input_was_cleared_away)
{
    write_file("outbox/vote/scan.txt.out", "an old answer\n");
    daemon_start(".");
    drop("inbox/vote/scan.txt", VOTE_FOR_R);
    expect_file("outbox/vote/scan~2.txt.out", "R\n");
    expect_file("done/vote/scan~2.txt", VOTE_FOR_R);
    expect_file("outbox/vote/scan.txt.out", "an old answer\n");
}

TEST(a_result_that_was_taken_is_not_published_again)
{
    daemon_start(".");
    drop("inbox/vote/first.txt", VOTE_FOR_D);
    wait_for_file("outbox/vote/first.txt.out");
    assert_int_equal(unlink("outbox/vote/first.txt.out"), 0);
    daemon_stop();

    drop("inbox/vote/second.txt", VOTE_FOR_D);
    run_graderd(0, "watch", ".", "--once");
    assert_string_equal(list_files("outbox"), "vote/second.txt.out");
    assert_string_equal(list_files("done"), "vote/first.txt, vote/second.txt");
}

TEST(in_a_large_batch_too_an_old_result_keeps_its_name_taken)
{
    static const char *const SUFFIXES[] = {"out", "err", "json", "warn"};
    for (size_t kind = 0; kind < sizeof SUFFIXES / sizeof *SUFFIXES; kind++) {
        for (int i = 0; i < 100; i++) {
            drop(formatted("inbox/vote/%zu/%d", kind, i), VOTE_FOR_D);
            write_file(formatted("outbox/vote/%zu/%d.%s", kind, i, SUFFIXES[kind]), "old");
        }
        run_graderd(0, "watch", ".", "--once");
        for (int i = 0; i < 100; i++) {
            assert_string_equal(read_file(formatted("outbox/vote/%zu/%d~2.out", kind, i)), "D\n");
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(in_a_large_batch_too_an_old_result_keeps_its_name_taken),
        system_test(an_error_gives_the_place_the_cause_and_what_to_do),
        system_test(an_error_with_no_place_leaves_line_and_column_out),
        system_test(no_part_of_the_answer_to_a_refused_file_is_published),
        system_test(an_answer_larger_than_any_buffer_arrives_whole),
        system_test(empty_and_cut_off_files_fail_once_their_grace_is_over),
        system_test(a_warning_is_there_before_its_answer),
        system_test(a_name_that_is_used_again_is_numbered_in_outbox_and_done_alike),
        system_test(a_result_is_not_overwritten_after_its_input_was_cleared_away),
        system_test(a_result_that_was_taken_is_not_published_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
