/* scripts/check-layers, on a small project that keeps the rules until a test breaks one. */
#include "harness/harness.h"
#include "lib/memory.h"

#include <unistd.h>

#define INCLUDE(header) "#include \"" header "\"\n"

static const char *check(int status)
{
    const char *const command[] = {SOURCE_DIR "/scripts/check-layers", ".", NULL};
    return process_run(status, command, "").out;
}

static void write_project(void)
{
    static const char *const FILES[][2] = {
        {"include/graderd/plugin.h", "#include <stddef.h>\n"},
        {"lib/text.h", "#include <csv.h>\n"},
        {"plugins/omr/base/file.h", INCLUDE("lib/text.h") "#include <graderd/plugin.h>\n"},
        {"plugins/omr/marks/marks.c", INCLUDE("base/file.h")},
        {"daemon/base/file.h", INCLUDE("lib/text.h") "/* Examine an example. */\n"},
        {"daemon/config/config.h", INCLUDE("base/file.h")},
        {"daemon/intake/examine.h", INCLUDE("config/config.h")},
        {"daemon/spool/spool.h", ""},
        {"daemon/workers/child/sheets.c", "append(json, \"layout\", sheet->layout);\n"},
        {"daemon/service/hooks.h", INCLUDE("spool/spool.h")},
        {"daemon/service/job.h", INCLUDE("hooks.h")},
        {"daemon/exams/roster.h", INCLUDE("service/hooks.h") INCLUDE("intake/examine.h")},
        {"daemon/grading/ledger.h", INCLUDE("config/config.h")},
        {"daemon/cli/main.c", INCLUDE("service/job.h") INCLUDE("exams/roster.h")},
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        write_file(FILES[i][0], FILES[i][1]);
    }
    assert_string_equal(check(0), "");
}

static void expect_finding(const char *path, const char *text, const char *finding)
{
    write_file(path, text);
    const char *findings = check(1);
    expect_starts_with(findings, path);
    expect_contains(findings, finding);
    assert_int_equal(unlink(path), 0);
}

TEST(an_include_that_a_folder_may_not_use_is_found_however_it_is_written)
{
    static const char *const CASES[][3] = {
        {"include/graderd/a.h", "#include <uv.h>\n", "only libc, not uv.h"},
        {"lib/a.c", INCLUDE("base/file.h"), "lib may not use daemon/base/file.h"},
        {"plugins/vote/a.c", INCLUDE("base/file.h"), "may not use daemon/base/file.h"},
        {"plugins/vote/a.c", INCLUDE("../omr/base/file.h"), "may not use plugins/omr/base/file.h"},
        {"daemon/base/a.c", "#  include <config/config.h>\n", "may not use daemon/config/"},
        {"daemon/intake/a.c", INCLUDE("../spool/spool.h"), "may not use daemon/spool/"},
        {"daemon/exams/a.c", INCLUDE("service/job.h"), "may not use daemon/service/job.h"},
        {"daemon/judge/a.c", INCLUDE("exams/roster.h"), "may not use daemon/exams/"},
        {"daemon/grading/store/a.c", INCLUDE("spool/spool.h"), "may not use daemon/spool/"},
        {"daemon/cli/a.c", INCLUDE("daemon/grading/ledger.h"), "may not use daemon/grading/"},
        {"daemon/new/a.c", INCLUDE("lib/text.h"), "daemon/new has no row"},
    };
    write_project();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        expect_finding(CASES[i][0], CASES[i][1], CASES[i][2]);
    }
}

TEST(a_word_of_grading_in_the_hot_folder_is_found)
{
    static const char *const CASES[][2] = {
        {"daemon/base/a.c", "/* For an exam. */\n"},
        {"daemon/intake/a.c", "bool has_exams;\n"},
        {"daemon/spool/a.c", "LEDGER_NAME\n"},
        {"daemon/spool/roster.c", ""},
        {"daemon/service/a.c", "OMRChecker\n"},
        {"daemon/service/a.c", "\"gradebook.csv\"\n"},
        {"daemon/workers/a.c", "append(json, \"layout\", sheet->layout);\n"},
        {"daemon/workers/child/sheets.c", "load_layout();\n"},
    };
    write_project();
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        expect_finding(CASES[i][0], CASES[i][1], "the hot folder speaks of grading");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_include_that_a_folder_may_not_use_is_found_however_it_is_written),
        scratch_test(a_word_of_grading_in_the_hot_folder_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
