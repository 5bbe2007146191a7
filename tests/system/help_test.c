/* How the program describes itself, and answers a wrong call. */
#include "harness/harness.h"

#include "lib/memory.h"

#include <string.h>

static const char *const COMMANDS[] = {"watch",        "solve",        "status", "retry",
                                       "forget",       "check-config", "tool",   "plugin new",
                                       "plugin check", "plugin list"};

static struct outcome run_with_flag(int status, const char *command, const char *flag)
{
    const char *space = strchr(command, ' ');
    if (space == NULL) {
        return run_graderd(status, command, flag);
    }
    return run_graderd(status, formatted("%.*s", (int)(space - command), command), space + 1, flag);
}

TEST(the_version_is_the_projects)
{
    assert_string_equal(run_graderd(0, "--version").out, "graderd " GRADERD_VERSION "\n");
}

TEST(the_overview_names_every_command)
{
    const char *help = run_graderd(0, "--help").out;
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        expect_contains(help, COMMANDS[i]);
    }
}

TEST(every_command_has_help)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        struct outcome outcome = run_with_flag(0, COMMANDS[i], "--help");
        expect_contains(outcome.out, formatted("graderd %s ", COMMANDS[i]));
        assert_string_equal(outcome.err, "");
    }
}

TEST(every_command_names_an_option_that_it_does_not_know)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        struct outcome outcome = run_with_flag(2, COMMANDS[i], "--frobnicate");
        expect_contains(outcome.err, "--frobnicate");
        assert_string_equal(outcome.out, "");
    }
}

TEST(no_command_at_all_is_a_wrong_call)
{
    expect_contains(run_graderd(2, NULL).err, "watch");
}

TEST(a_misspelt_command_gets_a_suggestion)
{
    expect_contains(run_graderd(2, "wacth").err, "did you mean \"watch\"?");
    expect_contains(run_graderd(2, "plugins", "list").err, "did you mean \"plugin\"?");
    expect_contains(run_graderd(2, "plugin", "chekc").err, "did you mean \"check\"?");
}

TEST(plugin_alone_lists_only_its_own_commands)
{
    const char *help = run_graderd(0, "plugin", "--help").out;
    expect_contains(help, "plugin new");
    expect_contains(help, "plugin check");
    expect_contains(help, "plugin list");
    assert_null(strstr(help, "watch"));
    assert_string_equal(run_graderd(2, "plugin").err, help);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_version_is_the_projects),
        system_test(the_overview_names_every_command),
        system_test(every_command_has_help),
        system_test(every_command_names_an_option_that_it_does_not_know),
        system_test(no_command_at_all_is_a_wrong_call),
        system_test(a_misspelt_command_gets_a_suggestion),
        system_test(plugin_alone_lists_only_its_own_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
