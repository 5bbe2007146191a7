/* graderd plugin list. */
#include "harness/harness.h"

#include "base/json.h"

#include <string.h>

#define QUEUES                                                                                     \
    "[queue a]\nplugin = future\n[queue b]\nplugin = flawed\n[queue c]\nplugin = flawed\n"

TEST(the_installed_plugins_are_listed_without_a_config)
{
    const char *list = run_graderd(0, "plugin", "list").out;
    expect_starts_with(list, "hotel " GRADERD_VERSION ": ");
    expect_contains(list, "\nvote " GRADERD_VERSION ": Finds which faction");
    expect_contains(list, "/plugins/vote.so\n  extension  probe/1\n");
}

TEST(a_config_gives_exactly_its_plugins_with_their_options_and_tools)
{
    write_config("[queue a]\nplugin = greet\n[queue b]\nplugin = toolbox\n");
    const char *list = run_graderd(0, "plugin", "list", "-c", CONFIG).out;
    expect_contains(list, "  option     greeting (text, by default Hello): The first word\n");
    expect_contains(list, "  option     footer (file): A file to quote\n");
    expect_contains(list, "  extension  tools/1\n  tool       echo: Prints its arguments\n");
    assert_null(strstr(list, "vote"));
}

TEST(one_that_will_not_load_is_shown_with_its_error_among_the_others)
{
    write_config(QUEUES);
    const char *list = run_graderd(1, "plugin", "list", "-c", CONFIG).out;
    expect_starts_with(list, "future: ");
    expect_contains(list, "/future.so: it is built for ABI version 2");
    expect_contains(list, "\nflawed 1: ");
}

TEST(json_has_each_plugin_once_with_the_documented_members)
{
    write_config(QUEUES);
    json_t *list =
        json_loads(run_graderd(1, "plugin", "list", "-c", CONFIG, "--json").out, 0, NULL);
    const char *shape = "{s:[{s:s, s:s, s:s!}, "
                        "{s:s, s:s, s:s, s:s, s:[{s:s, s:s, s:s, s:s!}!], s:[ss!], s:[!]!}!]!}";
    const char *error = NULL;
    const char *fallback = NULL;
    const char *text = NULL;
    assert_int_equal(json_unpack(list, shape, "plugins", "name", &text, "path", &text, "error",
                                 &error, "name", &text, "version", &text, "description", &text,
                                 "path", &text, "options", "name", &text, "kind", &text, "fallback",
                                 &fallback, "help", &text, "extensions", &text, &text, "tools"),
                     0);
    expect_contains(error, "ABI version 2");
    assert_string_equal(fallback, "none");
    json_decref(list);
}

TEST(a_bad_config_is_a_wrong_call)
{
    expect_contains(run_graderd(2, "plugin", "list", "-c", "none.ini").err, "none.ini");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_installed_plugins_are_listed_without_a_config),
        system_test(a_config_gives_exactly_its_plugins_with_their_options_and_tools),
        system_test(one_that_will_not_load_is_shown_with_its_error_among_the_others),
        system_test(json_has_each_plugin_once_with_the_documented_members),
        system_test(a_bad_config_is_a_wrong_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
