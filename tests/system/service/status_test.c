#include "harness/harness.h"

#include "base/json.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#define QUEUES "grace = 1h\n[queue vote]\nplugin = vote.so\n[queue nap]\nplugin = nap.so\n"

/* One member of `status --json`, with no blank space. */
static const char *status_member(const char *member)
{
    json_t *report = json_loads(run_graderd(0, "status", "-c", CONFIG, "--json").out, 0, NULL);
    assert_non_null(report);
    char *text = json_dumps(json_object_get(report, member), JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(report);
    assert_non_null(text);
    return scratch_keep(text);
}

TEST(status_counts_each_queue_and_says_why_files_wait)
{
    daemon_start_with_config(QUEUES);
    drop("inbox/vote/good", VOTE_FOR_D);
    drop("inbox/vote/class/typo", VOTE_WITH_TYPO);
    drop("inbox/vote/short", VOTE_CUT_OFF);
    drop("inbox/vote/upload.part", VOTE_FOR_D);
    drop("inbox/nap/long", "600000\n");
    assert_int_equal(symlink("good", "inbox/link"), 0);
    wait_for_file("outbox/vote/good.out");
    wait_for_file("outbox/vote/class/typo.err");
    WAIT_UNTIL(strstr(status_member("waiting"), "ends too soon") != NULL &&
               strstr(status_member("waiting"), "it is a link") != NULL);

    assert_string_equal(status_member("running"), "true");
    assert_string_equal(status_member("pid"), formatted("%d", daemon_pid()));
    assert_string_equal(status_member("problems"), "[]");
    assert_string_equal(status_member("queues"),
                        "[{\"name\":\"vote\",\"waiting\":1,\"running\":0,\"done\":1,\"failed\":1},"
                        "{\"name\":\"nap\",\"waiting\":0,\"running\":1,\"done\":0,\"failed\":0},"
                        "{\"name\":\"\",\"waiting\":1,\"running\":0,\"done\":0,\"failed\":0}]");
    expect_contains(status_member("failures"), "\"path\":\"vote/class/typo\",\"queue\":\"vote\"");

    const char *text = run_graderd(0, "status", "-c", CONFIG).out;
    expect_starts_with(text, "graderd is running");
    expect_contains(text, "\nvote               1        0        1        1\n");
    expect_contains(text, "\n  vote/short: it ends too soon");
    expect_contains(text, "  vote/class/typo:2:3: expected D or R");
}

TEST(status_works_while_the_daemon_is_stopped_or_was_killed)
{
    daemon_start_with_config(QUEUES);
    daemon_end(SIGKILL);
    write_file("inbox/vote/a", VOTE_FOR_D);
    assert_string_equal(status_member("running"), "false");
    assert_string_equal(status_member("waiting"), "[{\"path\":\"vote/a\",\"queue\":\"vote\","
                                                  "\"reason\":\"the daemon isn't running\"}]");
}

TEST(status_says_so_when_the_daemon_does_not_answer)
{
    daemon_start_with_config(QUEUES);
    kill(daemon_pid(), SIGSTOP);
    const char *problems = status_member("problems");
    kill(daemon_pid(), SIGCONT);
    expect_contains(problems, "the daemon doesn't answer");
}

TEST(status_lists_the_newest_failures_first_and_warnings_too)
{
    daemon_start(".");
    for (int i = 0; i < 12; i++) {
        drop(formatted("inbox/vote/%c", 'a' + i), VOTE_WITH_TYPO);
        wait_for_file(formatted("outbox/vote/%c.err", 'a' + i));
        WAIT_UNTIL(strstr(daemon_log(), formatted("vote/%c:", 'a' + i)) != NULL);
        let_time_pass(10); /* so that no two share a tick of the file clock */
    }
    drop("inbox/omr/open", OMR_C_WITH_WARNING);
    wait_for_file("outbox/omr/open.out");

    const char *text = run_graderd(0, "status", ".").out;
    assert_true(strstr(text, "vote/l:") != NULL &&
                strstr(text, "vote/l:") < strstr(text, "vote/c:"));
    assert_null(strstr(text, "vote/b:"));
    expect_contains(strstr(text, "Latest warnings:"), "omr/open:");
}

TEST(odd_names_stay_text_in_both_forms)
{
    write_config(QUEUES);
    write_file("inbox/vote/a\n\033[2J\xff\"", VOTE_FOR_D);
    expect_contains(run_graderd(0, "status", ".").out, "vote/a\\n\\x1b[2J\xef\xbf\xbd\": ");
    expect_contains(status_member("waiting"), "vote/a\\n\\u001B[2J\xef\xbf\xbd\\\"");
}

TEST(a_root_with_a_long_path_can_be_asked)
{
    const char *root = repeated("long-name/", 20);
    daemon_start(root);
    const char *text = run_graderd(0, "status", root).out;
    expect_starts_with(text, "graderd is running");
    assert_null(strstr(text, "Problem"));
}

TEST(a_mistyped_root_is_a_wrong_call)
{
    expect_contains(run_graderd(2, "status", "nowhere").err, "No such file or directory");
    assert_false(exists("nowhere"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(status_counts_each_queue_and_says_why_files_wait),
        system_test(status_works_while_the_daemon_is_stopped_or_was_killed),
        system_test(status_says_so_when_the_daemon_does_not_answer),
        system_test(status_lists_the_newest_failures_first_and_warnings_too),
        system_test(odd_names_stay_text_in_both_forms),
        system_test(a_root_with_a_long_path_can_be_asked),
        system_test(a_mistyped_root_is_a_wrong_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
