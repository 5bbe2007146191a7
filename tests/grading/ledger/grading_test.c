/* The grader's children, under a real daemon. */
#include "posting.h"

#include "base/file.h"
#include "lib/text.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* As `forget` does. A child that writes grades then waits, as if its exam were endless. */
static int hold_up_grades(void)
{
    make_folders_for("state/grades.lock");
    int fd = open("state/grades.lock", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    assert_int_equal(flock(fd, LOCK_EX), 0);
    return fd;
}

/* Or "" once the process has gone. */
static const char *about(long pid, const char *name)
{
    struct buffer text = {0};
    struct error unused;
    file_load(formatted("/proc/%ld/%s", pid, name), 1 << 16, &text, &unused);
    return scratch_keep(buffer_take(&text));
}

/* The daemon's child that is a grader, and waits for the lock; or 0. */
static pid_t find_grader(void)
{
    const char *children = about(daemon_pid(), formatted("task/%d/children", (int)daemon_pid()));
    char *next = NULL;
    for (long pid = strtol(children, &next, 10); pid > 0; pid = strtol(next, &next, 10)) {
        const char *status = about(pid, "status");
        if (strstr(status, "graderd-grader") != NULL &&
            strstr(about(pid, "../locks"), formatted(" %ld ", pid)) != NULL) {
            return (pid_t)pid;
        }
    }
    return 0;
}

static bool is_running(pid_t pid)
{
    const char *status = about(pid, "status");
    return status[0] != '\0' && strstr(status, "zombie") == NULL;
}

TEST(an_exam_that_cannot_be_written_holds_up_no_other_and_is_tried_again)
{
    post_sheet("omr/blocked/a.jpg", "101", "A");
    post_sheet("omr/free/a.jpg", "102", "A");
    write_file("outbox/omr/blocked/report.html/in the way", "");
    daemon_start(".");
    wait_for_file("outbox/omr/free/gradebook.csv");
    WAIT_UNTIL(strstr(daemon_log(), "can't grade omr/blocked") != NULL);
    let_time_pass(600);
    assert_false(exists("outbox/omr/blocked/gradebook.csv"));
    assert_int_equal(rename("outbox/omr/blocked/report.html", "elsewhere"), 0);
    wait_for_file("outbox/omr/blocked/gradebook.csv");
    assert_null(strstr(strstr(daemon_log(), "can't grade") + 1, "can't grade"));
}

TEST(inspections_say_what_a_file_holds_and_wait_for_no_regrade)
{
    int lock = hold_up_grades();
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    daemon_start(".");
    drop("inbox/omr/quiz/key.csv",
         "question,answer,points,version\n1,A,2,A\n2,B,1,A\n1,B,1,B\n2,C,2,B\n");
    expect_file("outbox/omr/quiz/key.csv.out", "key: 2 questions, 3 points, versions A and B\n");
    drop("inbox/omr/quiz/roster.csv", "student,name\n101,\xC9l\xE8ve 01\n");
    expect_starts_with(wait_for_file("outbox/omr/quiz/roster.csv.out"), "roster: 1 student\n");
    expect_contains(read_file("outbox/omr/quiz/roster.csv.out"), "It was read as ");
    drop("inbox/omr/quiz/corrections.csv", "source,question,answer\na.jpg,version,A\n");
    expect_file("outbox/omr/quiz/corrections.csv.out", "corrections: 1 decision\n");
    drop("inbox/omr/quiz/corrections (1).csv", "source,question,answer\nb.jpg,1,A\n");
    expect_contains(wait_for_file("outbox/omr/quiz/corrections (1).csv.err"), "cell A2");
    assert_false(exists("outbox/omr/quiz/gradebook.csv"));
    file_close(&lock);
    wait_for_file("outbox/omr/quiz/gradebook.csv");
    assert_string_equal(columns_of("omr/quiz", SCORE), "3");
}

TEST(a_child_that_is_killed_is_replaced_and_one_whose_daemon_is_killed_dies)
{
    int lock = hold_up_grades();
    post_sheet("omr/quiz/a.jpg", "101", "A");
    daemon_start(".");
    WAIT_UNTIL(find_grader() != 0);
    pid_t first = find_grader();
    assert_int_equal(kill(first, SIGKILL), 0);
    WAIT_UNTIL(strstr(daemon_log(), "the grader died") != NULL && find_grader() != 0);
    pid_t second = find_grader();
    daemon_end(SIGKILL);
    WAIT_UNTIL(!is_running(second));
    file_close(&lock);
    run_graderd(0, "watch", "--once", ".");
    assert_string_equal(columns_of("omr/quiz", STUDENT), "101");
}

static const char *score_with(const char *pin)
{
    write_file(CONFIG, formatted("[daemon]\nroot = .\n[queue omr]\nplugin = omr\n%s\n", pin));
    run_graderd(0, "watch", "--once", "-c", CONFIG);
    return columns_of("omr/quiz", SCORE);
}

TEST(changing_a_pinned_key_regrades)
{
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    write_file("answers.csv", "1,A\n2,B\n");
    assert_string_equal(score_with("key = answers.csv"), "2");
    write_file("answers.csv", "1,A\n2,C\n");
    assert_string_equal(score_with("key = answers.csv"), "1");
    assert_string_equal(score_with(""), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(an_exam_that_cannot_be_written_holds_up_no_other_and_is_tried_again),
        system_test(inspections_say_what_a_file_holds_and_wait_for_no_regrade),
        system_test(a_child_that_is_killed_is_replaced_and_one_whose_daemon_is_killed_dies),
        system_test(changing_a_pinned_key_regrades),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
