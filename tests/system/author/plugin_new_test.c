/* graderd plugin new, and the ways to build what it writes. */
#include "installation.h"

#include "lib/memory.h"

#include <string.h>
#include <unistd.h>

/* Types the indented lines of what `plugin new` printed. */
static const char *follow(const char *advice)
{
    const char *steps = strstr(advice, "\n  ");
    assert_non_null(steps);
    return shell(formatted("set -e%s", steps));
}

TEST(the_steps_that_it_prints_work_from_the_build_tree)
{
    const char *output = follow(run_graderd(0, "plugin", "new", "my-marks").out);
    expect_contains(output, "ok    loading   my-marks 0.1\nok    examples  2 right");
    expect_contains(read_file("my-marks/README.md"), "build/my-marks.so");
}

TEST(the_steps_work_from_an_installation_that_was_moved)
{
    struct installation installation = install_in("my prefix");
    const char *advice = shell(formatted("'%s/graderd' plugin new test", installation.programs));
    expect_contains(follow(advice), "ok    examples  2 right");
    expect_contains(read_file("test/build/CMakeCache.txt"),
                    formatted("graderd_DIR:PATH=%s/cmake/graderd\n", installation.libraries));
}

TEST(pkg_config_builds_a_plugin_that_exports_only_its_constant)
{
    struct installation installation = install_in("prefix");
    run_graderd(0, "plugin", "new", "mine");
    write_file("mine/extra.c", "int extra(void) { return 0; }\n");
    shell(formatted("export PKG_CONFIG_PATH='%s/pkgconfig'; cd mine; "
                    "cc -shared -fPIC -o mine.so *.c $(pkg-config --cflags --libs graderd)",
                    installation.libraries));
    expect_contains(run_graderd(0, "plugin", "check", "mine/mine.so").out, "examples  2 right");
}

TEST(nothing_is_overwritten)
{
    write_file("mine/plugin.c", "my work");
    expect_contains(run_graderd(1, "plugin", "new", "mine").err, "mine exists already");
    assert_string_equal(list_files("mine"), "plugin.c");
    assert_string_equal(read_file("mine/plugin.c"), "my work");

    assert_int_equal(symlink("elsewhere", "link"), 0);
    expect_contains(run_graderd(1, "plugin", "new", "link").err, "link exists already");
    assert_false(exists("elsewhere"));
}

TEST(a_bad_name_is_refused_with_the_rule)
{
    const char *names[] = {"Mine", "my plugin", "a/b", "..", "mine.so", "9th", repeated("a", 65)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        expect_contains(run_graderd(2, "plugin", "new", names[i]).err, "use up to 64 of a-z");
    }
    expect_contains(run_graderd(2, "plugin", "new", "install").err, "CMake keeps it");
    assert_string_equal(list_files("."), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_steps_that_it_prints_work_from_the_build_tree),
        system_test(the_steps_work_from_an_installation_that_was_moved),
        system_test(pkg_config_builds_a_plugin_that_exports_only_its_constant),
        system_test(nothing_is_overwritten),
        system_test(a_bad_name_is_refused_with_the_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
