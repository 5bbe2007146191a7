/* graderd plugin check: every check, with a plugin that fails it. */
#include "harness/harness.h"

#include "lib/memory.h"

#include <string.h>

static const char *fixture(const char *name)
{
    return formatted(FIXTURE_DIR "/%s.so", name);
}

static void write_example(const char *input, const char *answer)
{
    write_file("cases/one.in", input);
    write_file("cases/one.ans", answer);
}

#define check(status, plugin, ...)                                                                 \
    run_graderd(status, "plugin", "check", fixture(plugin), "--examples", "cases", __VA_ARGS__)

/* Returns the report, in which `name` is the only check to fail, and says `cause`. */
static const char *expect_only_failure(const char *report, const char *name, const char *cause)
{
    const char *line = strstr(report, "FAIL  ");
    if (line == NULL || strstr(line + 1, "FAIL  ") != NULL) {
        fail_with("not exactly one check failed:\n%s", report);
    }
    expect_starts_with(line, formatted("FAIL  %s ", name));
    expect_contains(formatted("%.*s", (int)strcspn(line, "\n"), line), cause);
    return report;
}

static void expect_flaw(const char *flaw, const char *name, const char *cause)
{
    write_example("one two three\n", "one two three\n");
    const char *option = formatted("flaw=%s", flaw);
    expect_only_failure(check(1, "flawed", "-o", option).out, name, cause);
}

static const char *expect_unfit(const char *path, const char *name, const char *cause)
{
    return expect_only_failure(run_graderd(1, "plugin", "check", path).out, name, cause);
}

TEST(the_shipped_plugins_pass_with_their_own_examples)
{
    const char *plugins[] = {"hotel", "omr", "vote"};
    for (size_t i = 0; i < COUNT_OF(plugins); i++) {
        expect_contains(run_graderd(0, "plugin", "check", plugins[i]).out,
                        formatted("/plugins/%s/examples\nok ", plugins[i]));
    }
}

TEST(a_file_that_is_not_elf_is_named_and_not_checked_further)
{
    write_file("mine.so", "int main;\n");
    const char *report = expect_unfit("mine.so", "abi", "/mine.so: it isn't an ELF file");
    assert_null(strstr(report, "symbols"));
}

TEST(a_library_that_is_no_plugin_fails_abi)
{
    expect_unfit(fixture("absent"), "abi", "/absent.so: it doesn't export graderd_plugin_v1");
}

TEST(another_abi_version_is_named)
{
    expect_unfit(fixture("future"), "abi", "/future.so: it is built for ABI version 2");
}

TEST(a_stray_export_is_named)
{
    expect_unfit(fixture("leaky"), "symbols", "also exports absent_status,");
}

TEST(a_missing_symbol_is_named_and_the_later_checks_are_skipped)
{
    const char *report = expect_unfit(fixture("unresolved"), "loading",
                                      "/unresolved.so: undefined symbol: absent_status");
    expect_contains(report, "skip  garbage   it doesn't load\n");
}

TEST(a_missing_library_is_named)
{
    expect_unfit(fixture("stranded"), "loading", "/stranded.so: absent.so: cannot open");
}

TEST(a_crash_in_prepare_fails_loading)
{
    expect_flaw("crashes-in-prepare", "loading", "/flawed.so: the plugin crashed");
}

TEST(a_wrong_answer_is_shown_by_its_first_wrong_line)
{
    write_example("a\nb", "a\nb\n");
    expect_only_failure(check(1, "flawed", NULL).out, "examples",
                        "one.in: line 2 of the answer has \"b\" instead of \"b\\n\"");
}

TEST(a_refused_example_is_shown_with_its_place)
{
    write_example(VOTE_WITH_TYPO, "D\n");
    expect_only_failure(run_graderd(1, "plugin", "check", "vote", "--examples", "cases").out,
                        "examples", "one.in:2:3: expected D or R");
}

TEST(an_example_without_an_answer_fails)
{
    write_file("cases/one.in", "a\n");
    expect_only_failure(check(1, "flawed", NULL).out, "examples", "can't read cases/one.ans");
}

TEST(having_no_examples_is_said_and_is_no_failure)
{
    expect_contains(run_graderd(0, "plugin", "check", fixture("flawed")).out,
                    "skip  examples  there are none");
}

TEST(a_crash_on_an_empty_file_fails_empty)
{
    expect_flaw("crashes-on-empty", "empty", "an empty file: the plugin crashed");
}

TEST(a_crash_on_a_damaged_example_fails_garbage)
{
    expect_flaw("crashes-on-half-a-line", "garbage", "one.in cut after byte 1: the plugin crashed");
}

TEST(a_hang_fails_garbage)
{
    write_example("a\n", "a\n");
    expect_contains(check(1, "flawed", "-o", "flaw=hangs-on-binary", "-o", "timeout=1s").out,
                    "FAIL  garbage   the bytes from 0 to 255: the plugin timed out");
}

TEST(a_refusal_without_a_reason_fails_garbage)
{
    expect_flaw("gives-no-reason", "garbage", "no answer and no reason");
}

TEST(a_crash_in_the_probe_fails_garbage)
{
    expect_flaw("crashes-in-probe", "garbage", "in probe: the plugin crashed");
}

TEST(state_that_outlives_a_job_fails_repeat)
{
    expect_flaw("counts-in-the-answer", "repeat", "the same worker gives another result");
    expect_flaw("counts-in-a-side-file", "repeat", "the same worker gives another result");
}

TEST(a_crash_that_a_new_worker_would_hide_fails_repeat)
{
    expect_flaw("crashes-when-reused", "repeat", "the same worker crashes the second time");
}

TEST(a_result_that_depends_on_the_process_fails_repeat)
{
    expect_flaw("warns-of-its-process", "repeat", "a new worker gives another result");
}

TEST(a_plugin_that_needs_a_file_fails_sandbox_and_is_told_why)
{
    write_example("a\n", "a\n");
    expect_contains(check(1, "scribbler", "-o", "insist=yes").out,
                    "FAIL  sandbox   one.in: no temporary file; it uses tmpfile");
}

TEST(a_plugin_that_does_without_the_file_is_only_warned)
{
    write_example("a\n", "a\n");
    expect_contains(check(0, "scribbler", NULL).out, "warn  sandbox   survives");
}

TEST(a_mistake_on_the_command_line_is_not_the_plugins_failure)
{
    expect_contains(run_graderd(2, "plugin", "check", "./none.so").err, "/none.so: No such file");
    expect_contains(check(2, "flawed", NULL).err, "can't look in cases");
    write_example("a\n", "a\n");
    expect_contains(check(2, "flawed", "-o", "flwa=x").err, "did you mean \"flaw\"?");
    expect_contains(check(2, "greet", "-o", "footer=none.txt").err, "/none.txt: No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_shipped_plugins_pass_with_their_own_examples),
        system_test(a_file_that_is_not_elf_is_named_and_not_checked_further),
        system_test(a_library_that_is_no_plugin_fails_abi),
        system_test(another_abi_version_is_named),
        system_test(a_stray_export_is_named),
        system_test(a_missing_symbol_is_named_and_the_later_checks_are_skipped),
        system_test(a_missing_library_is_named),
        system_test(a_crash_in_prepare_fails_loading),
        system_test(a_wrong_answer_is_shown_by_its_first_wrong_line),
        system_test(a_refused_example_is_shown_with_its_place),
        system_test(an_example_without_an_answer_fails),
        system_test(having_no_examples_is_said_and_is_no_failure),
        system_test(a_crash_on_an_empty_file_fails_empty),
        system_test(a_crash_on_a_damaged_example_fails_garbage),
        system_test(a_hang_fails_garbage),
        system_test(a_refusal_without_a_reason_fails_garbage),
        system_test(a_crash_in_the_probe_fails_garbage),
        system_test(state_that_outlives_a_job_fails_repeat),
        system_test(a_crash_that_a_new_worker_would_hide_fails_repeat),
        system_test(a_result_that_depends_on_the_process_fails_repeat),
        system_test(a_plugin_that_needs_a_file_fails_sandbox_and_is_told_why),
        system_test(a_plugin_that_does_without_the_file_is_only_warned),
        system_test(a_mistake_on_the_command_line_is_not_the_plugins_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
