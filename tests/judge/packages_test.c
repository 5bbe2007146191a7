/* Problem packages, through `graderd judge`. */
#include "support.h"

#include <string.h>

static void write_package(const char *metadata)
{
    write_file("sum/problem.yaml", metadata);
    write_file("sum/data/sample/1.in", "1 2\n");
    write_file("sum/data/sample/1.ans", "3\n");
    write_sum("sum/data/secret");
    write_file("right.py", RIGHT_PY);
    write_file("half.py", HALF_PY);
    write_file("wrong.py", WRONG_PY);
}

TEST(the_three_problems_catch_their_wrong_and_slow_solutions)
{
    static const char *const NAMES[] = {"vote", "hotel", "omr"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        const char *folder = formatted(SOURCE_DIR "/plugins/%s/problem", NAMES[i]);
        const char *result = judge(0, folder, "--verify");
        expect_starts_with(result, NAMES[i]);
        expect_contains(result, " agree, 0 differ, 0 skipped\n");
        shell(formatted("for test in '%s'/data/*/*.in; do '%s' solve %s \"$test\" | cmp - "
                        "\"${test%%.in}.ans\"; done",
                        folder, GRADERD_PROGRAM, NAMES[i]));
    }
}

TEST(only_samples_show_unless_feedback_is_full)
{
    write_package("name: Sum\n");
    expect_contains(judge(1, "sum", "wrong.py"), "expected \"3\"");
    assert_null(strstr(judge(1, "sum", "half.py"), "987"));
    expect_contains(judge(1, "sum", "half.py", "-o", "feedback=full"), SECRET);
    write_file("echo.py", "import sys\ntext = input()\nprint(3 if text == '1 2' else "
                          "text)\nprint(text, file=sys.stderr)\n");
    assert_null(strstr(judge(1, "sum", "echo.py"), "987"));
}

TEST(the_default_validator_takes_its_flags)
{
    static const struct {
        const char *flags;
        const char *output;
        int status;
    } CASES[] = {{"", "yes  100.0", 0},
                 {"case_sensitive", "yes 100.0", 1},
                 {"space_change_sensitive", "Yes  100.0", 1},
                 {"", "Yes 100", 1},
                 {"float_absolute_tolerance 0.1", "Yes 100.05", 0},
                 {"float_absolute_tolerance 0.1", "Yes 101", 1},
                 {"float_relative_tolerance 0.1", "Yes 1.05e2", 0},
                 {"float_tolerance 1e-6", "Yes 100.01", 1}};
    write_file("p/data/secret/1.in", "\n");
    write_file("p/data/secret/1.ans", "Yes 100.0\n");
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        write_file("p/problem.yaml", formatted("validator_flags: '%s'\n", CASES[i].flags));
        write_file("a.py", formatted("print('%s')\n", CASES[i].output));
        judge(CASES[i].status, "p", "a.py");
    }
}

TEST(groups_earn_their_own_scores)
{
    write_package("problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 2}\n");
    shell(
        "cd sum/data/secret; mkdir small large; mv 1.* small; mv 2.* large; "
        "echo 'max_score: 30' >small/test_group.yaml; echo 'max_score: 70' >large/test_group.yaml");
    expect_contains(judge(0, "sum", "right.py"), "score: 100 of 100\n");
    expect_contains(judge(1, "sum", "half.py"), "score: 30 of 100\n");
}

TEST(a_validator_decides_and_its_crash_is_no_verdict)
{
    write_package("validation: custom\n");
    write_file("sum/output_validators/odd/check.py",
               "import sys\nsys.exit({3: 42, 0: 43}[int(input())])\n");
    expect_starts_with(judge(0, "sum", "half.py"), "accepted\n");
    expect_starts_with(judge(1, "sum", "wrong.py"), "wrong answer\n");
    expect_contains(judge(2, "sum", "right.py"), "validator");
}

TEST(a_checker_in_testlibs_manner_is_called_so)
{
    write_sum("sum");
    write_file("sum/testlib.h", "#include <fstream>\n#define registerTestlibCmd(count, words) "
                                "std::ifstream ouf(words[2])\n");
    write_file("sum/check.cpp",
               "#include \"testlib.h\"\nint main(int argc, char **argv) { registerTestlibCmd(argc, "
               "argv); int n; ouf >> n; return n != 3; }\n");
    write_file("half.py", HALF_PY);
    write_file("wrong.py", WRONG_PY);
    expect_starts_with(judge(0, "sum", "half.py"), "accepted\n");
    expect_starts_with(judge(1, "sum", "wrong.py"), "wrong answer\n");
}

TEST(an_interactive_problem_is_a_conversation)
{
    write_package("validation: custom interactive\n");
    write_file(
        "sum/output_validators/ask/ask.py",
        "import sys\nfor n in 5, 8:\n    print(n, n, flush=True)\n"
        "    if sys.stdin.readline().strip() != str(2 * n):\n        sys.exit(43)\nsys.exit(42)\n");
    write_file("talker.py",
               "for _ in range(2):\n    print(sum(map(int, input().split())), flush=True)\n");
    write_file("mute.py", "input()\ninput()\n");
    expect_starts_with(judge(0, "sum", "talker.py"), "accepted\n");
    expect_starts_with(judge(1, "sum", "right.py"), "wrong answer\n");
    expect_starts_with(judge(1, "sum", "mute.py", "-o", "time=200ms"), "time limit exceeded\n");
}

TEST(the_time_limit_comes_from_the_accepted_solutions)
{
    write_package("limits: {time_multiplier: 5}\n");
    write_file("sum/submissions/accepted/slow.c",
               "#include <time.h>\n__attribute__((constructor)) void spin(void) { while (clock() < "
               "500000); }\n" RIGHT_C);
    expect_contains(judge(0, "sum", "right.py"), "each within 3 s");
    expect_contains(judge(0, "sum", "right.py", "-o", "time=7s"), "each within 7 s");
}

TEST(verify_names_a_submission_in_the_wrong_folder)
{
    write_package("name: Sum\n");
    write_file("sum/submissions/accepted/right.py", RIGHT_PY);
    write_file("sum/submissions/run_time_error/half.py", HALF_PY);
    expect_contains(judge(1, "sum", "--verify"),
                    "DIFFERS  run_time_error/half.py: wrong answer on secret/2");
}

TEST(what_is_unsupported_or_broken_is_refused_by_name)
{
    write_package("problem_format_version: 2025-09\ntype: multi-pass\n");
    expect_contains(judge(2, "sum", "right.py"), "\"multi-pass\" aren't supported");
    write_package("limits: [\n");
    expect_contains(judge(2, "sum", "right.py"), "problem.yaml");
    write_package("name: Sum\n");
    shell("rm sum/data/secret/2.ans");
    expect_contains(judge(2, "sum", "right.py"), "secret/2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_three_problems_catch_their_wrong_and_slow_solutions),
        system_test(only_samples_show_unless_feedback_is_full),
        system_test(the_default_validator_takes_its_flags),
        system_test(groups_earn_their_own_scores),
        system_test(a_validator_decides_and_its_crash_is_no_verdict),
        system_test(a_checker_in_testlibs_manner_is_called_so),
        system_test(an_interactive_problem_is_a_conversation),
        system_test(the_time_limit_comes_from_the_accepted_solutions),
        system_test(verify_names_a_submission_in_the_wrong_folder),
        system_test(what_is_unsupported_or_broken_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
