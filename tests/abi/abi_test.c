/* Plugins that weren't built as the shipped ones are: with the first headers, and in C++. */
#include "harness/harness.h"

#include "base/json.h"

static const char VETERAN[] = FIXTURE_DIR "/veteran.so";
static const char SORTER[] = FIXTURE_DIR "/sorter.so";

TEST(a_plugin_of_the_first_release_is_prepared_probed_split_and_answered)
{
    write_file("ending.txt", "!\n");
    daemon_start_with_config("[queue old]\nplugin = veteran\nending = ending.txt\n");
    drop("inbox/loose.txt", "vw");
    expect_file("outbox/loose.txt.out", "part 1/2 v!\npart 2/2 w!\n");
    expect_file("outbox/loose.txt.name", "loose.txt");
}

TEST(a_plugin_of_the_first_release_reports_sheets)
{
    write_file("input", "v");
    json_t *report = json_loads(run_graderd(0, "solve", VETERAN, "input", "--json").out, 0, NULL);
    const char *text = scratch_keep(json_dumps(report, JSON_COMPACT));
    json_decref(report);
    expect_contains(text, "\"42\"");
    expect_contains(text, "\"q1\"");
    expect_contains(text, "[7]");
    expect_contains(text, "[1,2,3,4]");
    expect_contains(text, "{\"page\":2,\"reason\":\"torn\"}");
}

TEST(a_plugin_of_the_first_release_refuses_with_a_place)
{
    write_file("input", "x");
    assert_string_equal(run_graderd(1, "solve", VETERAN, "input").err, "input:1:2: expected v\n");
}

TEST(a_plugin_of_the_first_release_runs_its_tool)
{
    assert_string_equal(run_graderd(0, "tool", VETERAN, "count", "a", "b").out, "count 3\n");
}

TEST(a_cpp_plugin_answers)
{
    write_file("input", "30 4 100\n");
    assert_string_equal(run_graderd(0, "solve", SORTER, "input").out, "4\n30\n100\n");
}

TEST(a_cpp_plugin_can_catch_an_exception_in_the_sandbox)
{
    write_file("input", "4 4\n");
    expect_contains(run_graderd(1, "solve", SORTER, "input").err, "4 comes twice");
}

TEST(a_cpp_plugin_exports_none_of_its_templates)
{
    expect_contains(run_graderd(0, "plugin", "check", SORTER).out, "ok    symbols");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_plugin_of_the_first_release_is_prepared_probed_split_and_answered),
        system_test(a_plugin_of_the_first_release_reports_sheets),
        system_test(a_plugin_of_the_first_release_refuses_with_a_place),
        system_test(a_plugin_of_the_first_release_runs_its_tool),
        system_test(a_cpp_plugin_answers),
        system_test(a_cpp_plugin_can_catch_an_exception_in_the_sandbox),
        system_test(a_cpp_plugin_exports_none_of_its_templates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
