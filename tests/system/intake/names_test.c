/* Names that are odd, long, taken or deep. */
#include "harness/harness.h"
#include "support/machine.h"
#include "support/queues.h"

#include "lib/memory.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    DEPTH_LIMIT = 64
};

TEST(an_odd_name_is_kept_byte_for_byte)
{
    const char *const names[] = {"two words", "[1] (2)",     "$HOME `x`", "-rf",
                                 "one\ntwo",  "caf\xe9\xff", "%s%n",      repeated("n", 240)};
    daemon_start_with_config(PATIENT);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        drop(formatted("inbox/vote/%s", names[i]), VOTE_FOR_D);
        expect_answer(names[i], VOTE_FOR_D, "D\n");
    }
}

TEST(names_too_long_for_a_suffix_are_shortened_and_stay_distinct)
{
    const char *stem = repeated("n", NAME_MAX - strlen("1.txt"));
    drop(formatted("inbox/vote/%s1.txt", stem), VOTE_FOR_D);
    drop(formatted("inbox/vote/%s2.txt", stem), VOTE_FOR_R);
    run_graderd(0, "watch", ".", "--once");
    glob_t done;
    assert_int_equal(glob("done/vote/nnn*.txt", 0, NULL, &done), 0);
    assert_int_equal(done.gl_pathc, 2);
    for (char **path = done.gl_pathv; *path != NULL; path++) {
        const char *answer = read_file(formatted("outbox/%s.out", *path + strlen("done/")));
        assert_string_equal(read_file(*path), *answer == 'D' ? VOTE_FOR_D : VOTE_FOR_R);
    }
    globfree(&done);
}

TEST(a_name_that_comes_again_is_numbered)
{
    daemon_start_with_config(PATIENT);
    drop("inbox/vote/scan.txt", VOTE_FOR_D);
    expect_answer("scan.txt", VOTE_FOR_D, "D\n");
    drop("inbox/vote/scan.txt", VOTE_WITH_TYPO);
    wait_for_refusal("scan~2.txt");
    drop("inbox/vote/scan.txt", VOTE_FOR_R);
    expect_answer("scan~3.txt", VOTE_FOR_R, "R\n");
    expect_answer("scan.txt", VOTE_FOR_D, "D\n");
}

TEST(a_folder_is_numbered_if_a_file_or_its_result_had_the_name)
{
    daemon_start_with_config(BRISK);
    drop("inbox/vote/a", VOTE_FOR_D);
    expect_answer("a", VOTE_FOR_D, "D\n");
    drop("inbox/vote/a/poll", VOTE_FOR_R);
    drop("inbox/vote/a.out/poll", VOTE_FOR_R);
    expect_answer("a~2/poll", VOTE_FOR_R, "R\n");
    expect_answer("a~2.out/poll", VOTE_FOR_R, "R\n");
    expect_answer("a", VOTE_FOR_D, "D\n");
}

TEST(a_file_is_numbered_if_a_folder_had_its_name_or_its_results)
{
    daemon_start_with_config(BRISK);
    drop("inbox/vote/a/poll", VOTE_FOR_R);
    drop("inbox/vote/b.out/poll", VOTE_FOR_R);
    expect_answer("a/poll", VOTE_FOR_R, "R\n");
    expect_answer("b.out/poll", VOTE_FOR_R, "R\n");
    run("rmdir", "inbox/vote/a");
    drop("inbox/vote/a", VOTE_FOR_D);
    drop("inbox/vote/b", VOTE_FOR_D);
    expect_answer("a~2", VOTE_FOR_D, "D\n");
    expect_answer("b~2", VOTE_FOR_D, "D\n");
}

TEST(a_file_below_the_depth_limit_waits_until_it_is_moved_up)
{
    const char *deepest = repeated("d/", DEPTH_LIMIT - 1); /* the queue's folder is a level too */
    daemon_start_with_config(BRISK);
    drop(formatted("inbox/vote/%sover/poll", deepest), VOTE_FOR_R);
    drop(formatted("inbox/vote/%spoll", deepest), VOTE_FOR_D);
    expect_answer(formatted("%spoll", deepest), VOTE_FOR_D, "D\n");
    wait_for_log("over lies deeper than the limit of 64 levels");
    assert_int_equal(rename(formatted("inbox/vote/%sover", deepest), "inbox/vote/over"), 0);
    expect_answer("over/poll", VOTE_FOR_R, "R\n");
}

TEST(a_run_that_leaves_a_file_with_too_long_a_path_says_so)
{
    const char *path =
        formatted("inbox/vote/%spoll", repeated(formatted("%s/", repeated("d", 249)), 12));
    drop(path, VOTE_FOR_D);
    expect_contains(run_graderd(1, "watch", ".", "--once").err, "or 3000 bytes");
    assert_true(exists(path));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(an_odd_name_is_kept_byte_for_byte),
        system_test(names_too_long_for_a_suffix_are_shortened_and_stay_distinct),
        system_test(a_name_that_comes_again_is_numbered),
        system_test(a_folder_is_numbered_if_a_file_or_its_result_had_the_name),
        system_test(a_file_is_numbered_if_a_folder_had_its_name_or_its_results),
        system_test(a_file_below_the_depth_limit_waits_until_it_is_moved_up),
        system_test(a_run_that_leaves_a_file_with_too_long_a_path_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
