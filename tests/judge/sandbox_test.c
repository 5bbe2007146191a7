/* Programs that misbehave get their verdicts, and harm nothing. */
#include "support.h"

#include <arpa/inet.h>
#include <string.h>
#include <unistd.h>

static const char ACTS[] = SOURCE_DIR "/tests/judge/acts.c";

/* It gets its way outside. Inside, the answer is that it does. */
static void expect_verdict(const char *act, const char *verdict)
{
    shell(formatted("test -e acts || cc -o acts '%s'; mkdir -p outside", ACTS));
    write_file("problem/1.in", act);
    write_file("problem/1.ans", "done\n");
    assert_string_equal(
        shell("cd outside; { sh -c '../acts; :' <../problem/1.in || :; } | tr -d ' '"), "done\n");
    expect_starts_with(judge(1, "problem", ACTS, "-o",
                             strstr(verdict, "time") != NULL ? "time=300ms" : "time=20s", "-o",
                             "memory=64M", "-o", "output=2M"),
                       verdict);
}

TEST(each_limit_has_its_verdict)
{
    expect_verdict("loop 2", "time limit exceeded\n");
    expect_verdict("hoard 200", "memory limit exceeded\n");
    expect_verdict("flood 4", "output limit exceeded\n");
    expect_verdict("fill 40", "output limit exceeded\n");
    expect_verdict("breed 300", "wrong answer\n");
}

TEST(a_sleeper_is_stopped)
{
    expect_verdict("doze 6", "time limit exceeded\n");
}

TEST(within_the_limits_the_same_acts_pass)
{
    write_file("problem/1.in", "hoard 20");
    write_file("problem/2.in", "fill 1");
    write_file("problem/3.in", "flood 1");
    shell("cd problem; for n in 1 2 3; do echo done >$n.ans; done");
    expect_starts_with(judge(0, "problem", ACTS, "-o", "memory=64M"), "accepted\n");
}

TEST(answers_are_out_of_sight_of_a_program_and_of_its_compiler)
{
    expect_verdict(formatted("peek %s", scratch_path("problem/1.ans")), "wrong answer\n");
    write_sum("sum");
    write_file(
        "thief.c",
        formatted("#include <stdio.h>\nint main(void) { printf(\"%%d\",\n#include \"%s\"\n); }",
                  scratch_path("sum/2.ans")));
    assert_string_equal(shell("cc -o thief thief.c; ./thief"), SECRET);
    const char *result = judge(1, "sum", "thief.c");
    expect_starts_with(result, "compile error\n");
    assert_null(strstr(result, SECRET));
}

TEST(loopback_is_out_of_reach)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    assert_true(bind(listener, (struct sockaddr *)&address, size) == 0 &&
                listen(listener, 8) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    expect_verdict(formatted("call %d", ntohs(address.sin_port)), "wrong answer\n");
    assert_int_equal(close(accept(listener, NULL, NULL)), 0); /* the one from outside */
    assert_int_equal(accept(listener, NULL, NULL), -1);
    close(listener);
}

TEST(the_runner_outlives_a_signal)
{
    expect_verdict("strike parent", "wrong answer\n");
}

TEST(nothing_is_left_for_the_next_test)
{
    write_file("problem/1.in", formatted("litter %s", scratch_path("problem/1.ans")));
    shell(formatted(
        "cd problem; cp 1.in 2.in; echo stopped | tee 1.ans >2.ans; cd ..; cc -o acts '%s'", ACTS));
    assert_string_equal(shell("./acts <problem/1.in; ./acts <problem/2.in"), "stopped\ndone\n");
    expect_starts_with(judge(0, "problem", ACTS), "accepted\n");
}

TEST(a_plain_user_can_judge)
{
    if (geteuid() != 0) {
        skip(); /* every other test has shown it */
    }
    write_sum("sum");
    write_file("sum.c", RIGHT_C);
    expect_starts_with(
        shell(formatted("mkdir bin; cp '%s' '%s-judge' '%s-runner' bin; chmod -R a+rX .; "
                        "HOME= XDG_CACHE_HOME= setpriv --reuid 65534 --regid 65534 --clear-groups "
                        "bin/graderd judge sum sum.c",
                        GRADERD_PROGRAM, GRADERD_PROGRAM, GRADERD_PROGRAM)),
        "accepted\n");
}

TEST(with_no_sandbox_nothing_is_judged_and_files_wait)
{
    write_sum("sum");
    write_config("[queue hw]\njudge.problem = sum\n");
    drop("inbox/hw/7/sum.py", RIGHT_PY);
    const char *log = shell(formatted(
        "unshare --user --map-root-user sh -c 'echo 0 >/proc/sys/user/max_user_namespaces; "
        "\"$0\" watch --once --config " CONFIG " 2>&1 || :' '%s'",
        GRADERD_PROGRAM));
    expect_contains(log, "the sandbox doesn't work, so nothing is judged");
    assert_string_equal(list_files("inbox"), "hw/7/sum.py");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(each_limit_has_its_verdict),
        system_test(a_sleeper_is_stopped),
        system_test(within_the_limits_the_same_acts_pass),
        system_test(answers_are_out_of_sight_of_a_program_and_of_its_compiler),
        system_test(loopback_is_out_of_reach),
        system_test(the_runner_outlives_a_signal),
        system_test(nothing_is_left_for_the_next_test),
        system_test(a_plain_user_can_judge),
        system_test(with_no_sandbox_nothing_is_judged_and_files_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
