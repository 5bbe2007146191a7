/* graderd tool. tests/plugins/toolbox.c is the plugin. */
#include "harness/harness.h"

static const char TOOLBOX[] = FIXTURE_DIR "/toolbox.so";

TEST(a_tool_gets_its_name_and_its_arguments_untouched)
{
    assert_string_equal(run_graderd(0, "tool", TOOLBOX, "echo", "-o", "a b", "--help").out,
                        "[echo][-o][a b][--help]");
}

TEST(the_word_tool_may_be_left_out)
{
    assert_string_equal(run_graderd(0, TOOLBOX, "echo", "hi").out, "[echo][hi]");
}

TEST(a_tool_runs_outside_the_sandbox_and_gives_the_exit_status)
{
    run_graderd(0, "tool", TOOLBOX, "create", "sheet.pdf");
    assert_true(exists("sheet.pdf"));
    run_graderd(1, "tool", TOOLBOX, "create", "sheet.pdf");
    run_graderd(2, "tool", TOOLBOX, "create");
}

TEST(a_tool_that_is_not_there_is_a_wrong_call)
{
    expect_contains(run_graderd(2, "tool", TOOLBOX, "ehco").err, "echo");
    expect_contains(run_graderd(2, "tool", "vote", "echo").err, "vote");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_tool_gets_its_name_and_its_arguments_untouched),
        system_test(the_word_tool_may_be_left_out),
        system_test(a_tool_runs_outside_the_sandbox_and_gives_the_exit_status),
        system_test(a_tool_that_is_not_there_is_a_wrong_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
