/* Which queue gets a file: by its folder, else by its name, else by its content. */
#include "harness/harness.h"

#define QUEUES                                                                                     \
    "[queue ballots]\nplugin = vote\nmatch = *.vote\n"                                             \
    "[queue names]\nplugin = toolbox\nmatch = *.name, list-??.txt\n"

TEST(a_queues_folder_outranks_name_and_content)
{
    daemon_start_with_config(QUEUES);
    drop("inbox/names/poll.vote", VOTE_FOR_D);
    expect_file("outbox/names/poll.vote.out", "poll.vote\n");
}

TEST(a_pattern_outranks_content)
{
    daemon_start_with_config(QUEUES);
    drop("inbox/poll.name", VOTE_FOR_D);
    drop("inbox/list-07.txt", VOTE_FOR_D);
    drop("inbox/list-7.txt", VOTE_FOR_D);
    expect_file("outbox/poll.name.out", "poll.name\n");
    expect_file("outbox/list-07.txt.out", "list-07.txt\n");
    expect_file("outbox/list-7.txt.out", "D\n");
}

TEST(a_pattern_ignores_case_and_the_files_folder)
{
    daemon_start_with_config(QUEUES);
    drop("inbox/misc/LIST-07.TXT", VOTE_FOR_D);
    expect_file("outbox/misc/LIST-07.TXT.out", "LIST-07.TXT\n");
}

TEST(each_plugin_recognises_its_own_input)
{
    daemon_start(".");
    drop("inbox/a.txt", OMR_B_THEN_A);
    drop("inbox/b.txt", VOTE_FOR_R);
    drop("inbox/misc/c.txt", HOTEL_LODGE);
    expect_file("outbox/a.txt.out", "B\nA\n");
    expect_file("outbox/b.txt.out", "R\n");
    expect_file("outbox/misc/c.txt.out", "LODGE\n");
    expect_file("done/misc/c.txt", HOTEL_LODGE);
}

TEST(a_recognised_file_with_a_typo_gets_its_plugins_error)
{
    daemon_start(".");
    drop("inbox/poll.txt", VOTE_WITH_TYPO);
    expect_starts_with(wait_for_file("outbox/poll.txt.err"), "poll.txt:2:3: expected D or R");
}

TEST(a_file_that_nothing_claims_is_told_the_queues)
{
    daemon_start_with_config(QUEUES);
    drop("inbox/letter.txt", "To whom it may concern\n");
    const char *error = wait_for_file("outbox/letter.txt.err");
    expect_starts_with(error, "letter.txt: ");
    expect_contains(error, "ballots");
    expect_contains(error, "names");
    expect_file("failed/letter.txt", "To whom it may concern\n");
}

TEST(a_plugin_that_the_config_leaves_out_claims_nothing)
{
    daemon_start_with_config(QUEUES);
    drop("inbox/sign.txt", HOTEL_LODGE);
    expect_contains(wait_for_file("outbox/sign.txt.err"), "ballots");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_queues_folder_outranks_name_and_content),
        system_test(a_pattern_outranks_content),
        system_test(a_pattern_ignores_case_and_the_files_folder),
        system_test(each_plugin_recognises_its_own_input),
        system_test(a_recognised_file_with_a_typo_gets_its_plugins_error),
        system_test(a_file_that_nothing_claims_is_told_the_queues),
        system_test(a_plugin_that_the_config_leaves_out_claims_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
