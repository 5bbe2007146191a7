/* graderd watch --once */
#include "harness/harness.h"

TEST(an_empty_inbox_is_a_success)
{
    run_graderd(0, "watch", ".", "--once");
    assert_true(exists("inbox/vote"));
}

TEST(all_that_waits_is_answered_before_it_exits)
{
    drop("inbox/vote/class/poll.txt", VOTE_FOR_D);
    drop("inbox/sign.txt", HOTEL_LODGE);
    run_graderd(0, "watch", ".", "--once");
    assert_string_equal(read_file("outbox/vote/class/poll.txt.out"), "D\n");
    assert_string_equal(read_file("outbox/sign.txt.out"), "LODGE\n");
    assert_string_equal(list_files("done"), "sign.txt, vote/class/poll.txt");
    assert_string_equal(list_files("inbox"), "");
}

TEST(a_refused_input_gives_status_1_and_the_rest_are_answered)
{
    drop("inbox/vote/bad", VOTE_WITH_TYPO);
    drop("inbox/vote/good", VOTE_FOR_D);
    run_graderd(1, "watch", ".", "--once");
    assert_string_equal(list_files("outbox"), "vote/bad.err, vote/good.out");
}

TEST(a_failure_of_an_earlier_run_does_not_count)
{
    drop("inbox/vote/bad", VOTE_WITH_TYPO);
    run_graderd(1, "watch", ".", "--once");
    run_graderd(0, "watch", ".", "--once");
}

TEST(a_cut_off_file_is_refused_without_its_grace)
{
    write_config("grace = 1h\n[queue vote]\nplugin = vote\n");
    drop("inbox/vote/short", VOTE_CUT_OFF);
    run_graderd(1, "watch", "-c", CONFIG, "--once");
    assert_string_equal(list_files("failed"), "vote/short");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(an_empty_inbox_is_a_success),
        system_test(all_that_waits_is_answered_before_it_exits),
        system_test(a_refused_input_gives_status_1_and_the_rest_are_answered),
        system_test(a_failure_of_an_earlier_run_does_not_count),
        system_test(a_cut_off_file_is_refused_without_its_grace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
