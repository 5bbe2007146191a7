/* Files that are solved in parts, and attachments. tests/plugins/letters.c is the plugin. */
#include "harness/harness.h"

static void submit_word(const char *word)
{
    daemon_start_with_config("workers = 3\n[queue q]\nplugin = letters\n");
    drop("inbox/q/word", word);
}

TEST(parts_are_joined_in_order_whichever_ends_first)
{
    submit_word("abcde");
    expect_file("outbox/q/word.out", "1/5 a\n2/5 b\n3/5 c\n4/5 d\n5/5 e\n");
    assert_string_equal(read_file("outbox/q/word.all.txt"), "abcde");
}

TEST(attachments_are_there_before_the_answer)
{
    submit_word("ab");
    wait_for_file("outbox/q/word.out");
    assert_string_equal(read_file("outbox/q/word.part-1.txt"), "a");
    assert_string_equal(read_file("outbox/q/word.part-2.txt"), "b");
}

TEST(attachments_are_numbered_with_their_answer)
{
    submit_word("a");
    wait_for_file("done/q/word");
    drop("inbox/q/word", "b");
    wait_for_file("outbox/q/word~2.out");
    assert_string_equal(read_file("outbox/q/word.all.txt"), "a");
    assert_string_equal(read_file("outbox/q/word~2.all.txt"), "b");
}

TEST(warnings_are_in_the_order_of_their_parts)
{
    submit_word("?b?");
    expect_file("outbox/q/word.warn", "word:1:1: warning: unsure\nword:1:3: warning: unsure\n");
}

TEST(one_refused_part_fails_the_file_and_nothing_else_is_published)
{
    submit_word("ab!d");
    expect_starts_with(wait_for_file("outbox/q/word.err"), "word:1:3: no shouting\n");
    daemon_stop();
    assert_string_equal(list_files("outbox"), "q/word.err");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(parts_are_joined_in_order_whichever_ends_first),
        system_test(attachments_are_there_before_the_answer),
        system_test(attachments_are_numbered_with_their_answer),
        system_test(warnings_are_in_the_order_of_their_parts),
        system_test(one_refused_part_fails_the_file_and_nothing_else_is_published),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
