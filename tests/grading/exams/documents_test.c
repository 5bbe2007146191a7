#include "school.h"

#include "base/file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <unistd.h>

#define SHEETS "plain 11 A ABCD\nplain 22 A ABEE\n"

static void set_mtime(const char *path, time_t seconds)
{
    const struct timespec times[] = {{.tv_sec = seconds}, {.tv_sec = seconds}};
    assert_int_equal(utimensat(AT_FDCWD, path, times, 0), 0);
}

TEST(a_newer_key_regrades_and_a_wrong_one_changes_nothing)
{
    daemon_start_with_config(QUIZ_QUEUE);
    hand_in("e/scan", SHEETS);
    hand_in("e/key.csv", "ABCD\n");
    await_scores("e", "11=4 22=2");
    expect_contains(read_file("outbox/quiz/e/key.csv.out"), "4 questions");
    assert_false(exists("outbox/quiz/e/key.csv.document"));

    hand_in("e/Key (1).CSV", "ABEE\n");
    await_scores("e", "11=2 22=4");
    hand_in("e/key.csv", "question,answer,points\n1,A,many\n");
    expect_contains(wait_for_file("outbox/quiz/e/key~2.csv.err"), "many");
    hand_in("e/key.jpg", "plain 0 A AbCD\n");
    wait_for_file("outbox/quiz/e/key.jpg.err");
    hand_in("e/late", "plain 33 A ABEA\n");
    await_scores("e", "11=2 22=4 33=3");
    assert_string_equal(list_files("failed"), "quiz/e/key.jpg, quiz/e/key~2.csv");
}

TEST(the_key_that_arrived_last_wins_even_if_it_finishes_first)
{
    daemon_start_with_config("workers = 2\ngrace = 600ms\n" QUIZ_QUEUE);
    hand_in("e/scan", SHEETS);
    write_file("draft", "ABCD\n");
    int writer = open("draft", O_WRONLY | O_CLOEXEC);
    assert_int_equal(rename("draft", "inbox/quiz/e/key.txt"), 0);
    wait_for_file("outbox/quiz/e/scan.out");
    hand_in("e/key.csv", "ABEE\n");
    await_scores("e", "11=2 22=4");
    file_close(&writer);
    wait_for_file("outbox/quiz/e/key.txt.out");
    hand_in("e/late", "plain 33 A ABEA\n");
    await_scores("e", "11=2 22=4 33=3");
}

TEST(keys_that_are_found_together_go_by_mtime)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/scan", SHEETS);
    hand_in("e/key.csv", "ABEE\n");
    hand_in("e/key.txt", "ABCD\n");
    set_mtime("inbox/quiz/e/key.txt", 1000);
    run_once(0);
    expect_scores("e", "11=2 22=4");
}

TEST(corrections_wait_for_the_sheets_that_came_with_them)
{
    write_config("workers = 2\n" QUIZ_QUEUE);
    hand_in("e/room/slow", SHEETS);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/corrections.csv", "source,question,answer\n22,3,C\n");
    run_once(0);
    expect_scores("e", "11=4 22=3");
}

TEST(a_file_that_is_never_finished_does_not_starve_corrections)
{
    daemon_start_with_config("grace = 100ms\nsettle = 10ms\n" QUIZ_QUEUE);
    hand_in("e/scan", SHEETS);
    int writer = open("inbox/quiz/e/endless", O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/corrections.csv", "source,question,answer\n22,3,C\n");
    await_scores("e", "11=4 22=3");
    file_close(&writer);
}

TEST(a_key_that_stops_in_mid_line_waits_for_the_rest)
{
    daemon_start_with_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "question,answer\n1,A|");
    WAIT_UNTIL(count_in(run_graderd(0, "status", "-c", CONFIG).out, "ends too soon") > 0);
    write_file("inbox/quiz/e/key.csv", "question,answer\n1,A|B\n");
    expect_contains(wait_for_file("outbox/quiz/e/key.csv.out"), "1 question");
}

TEST(a_sub_folder_without_a_key_belongs_to_the_exam_above)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/room/scan", SHEETS);
    hand_in("e/resit/key.csv", "EEEE\n");
    hand_in("e/resit/scan", SHEETS);
    hand_in("key.csv", "AAAA\n");
    hand_in("scan", SHEETS);
    run_once(0);
    expect_scores("e", "11=4 22=2");
    expect_scores("e/resit", "11=0 22=2");
    expect_scores("", "11=1 22=1");
}

TEST(pinned_files_grade_and_dropped_ones_are_refused)
{
    static const char *const NAMES[] = {"key.csv",     "key.jpg",  "roster.csv",
                                        "layout.json", "exam.ini", "corrections.csv"};
    write_file("answers.csv", "ABCD\n");
    write_file("class.csv", ROSTER "33,Student 33\n");
    daemon_start_with_config(QUIZ_QUEUE "key = answers.csv\nroster = class.csv\n");
    write_file("answers.csv", "ABEE\n");
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        hand_in(formatted("e/%s", NAMES[i]), "EEEE\n");
        expect_contains(wait_for_file(formatted("outbox/quiz/e/%s.err", NAMES[i])), "pins");
    }
    hand_in("e/scan", SHEETS);
    WAIT_UNTIL(count_in(scores_in("outbox/quiz/e"), "11=4 22=2 33=") == 1);
    kill(daemon_pid(), SIGHUP);
    WAIT_UNTIL(count_in(scores_in("outbox/quiz/e"), "11=2 22=4 33=") == 1);
}

static void expect_config_error(const char *text, const char *message)
{
    write_config(text);
    expect_contains(run_graderd(2, "check-config", CONFIG).err, message);
}

TEST(check_config_finds_mistakes_in_the_keys_for_grading)
{
    write_file("wrong.csv", "question,answer,points\n1,A,many\n");
    expect_config_error(QUIZ_QUEUE "key = wrong.csv\n", "many");
    expect_config_error(QUIZ_QUEUE "roster = absent.csv\n", "absent.csv: No such file");
    expect_config_error(QUIZ_QUEUE "rooster = a.csv\n", "\"roster\"");
    expect_config_error(QUIZ_QUEUE "feedback = full\n", "no effect without");
    expect_config_error(QUIZ_QUEUE "feedback = some\n", "neither");
    expect_config_error(QUIZ_QUEUE "float_tolerance = 0,1\n", "not a number");
    expect_config_error(QUIZ_QUEUE "key = a\ntests = b\n", "both key");
    expect_config_error("[queue vote]\nplugin = vote.so\nkey = wrong.csv\n", "grades nothing");
}

TEST(only_files_in_the_folder_of_a_queue_that_grades_reach_the_ledger)
{
    write_config(QUIZ_QUEUE "match = *.quiz\n[queue vote]\nplugin = vote.so\n");
    drop("inbox/loose.quiz", SHEETS);
    drop("inbox/vote/key.csv", VOTE_FOR_D);
    run_once(0);
    assert_string_equal(list_files("outbox"),
                        "loose.quiz.html, loose.quiz.json, loose.quiz.out, vote/key.csv.out");
    assert_false(exists("state/ledger.sqlite"));
}

TEST(no_result_takes_the_name_of_one_of_the_graders_files)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/report", SHEETS);
    hand_in("e/gradebook.csv/scan", "plain 33 A ABCD\n");
    hand_in("e/key.csv", "ABCD\n");
    run_once(0);
    assert_string_equal(read_file("outbox/quiz/e/report~2.html"), "guessed");
    expect_scores("e", "11=4 22=2 33=4");
}

TEST(a_gradebook_that_cannot_be_written_fails_the_run_and_shows_in_status)
{
    write_config(QUIZ_QUEUE);
    write_file("outbox/quiz/e/gradebook.csv/obstacle", "");
    hand_in("e/scan", SHEETS);
    hand_in("f/scan", SHEETS);
    run_once(1);
    expect_scores("f", "11= 22=");
    daemon_start("-c", CONFIG);
    WAIT_UNTIL(count_in(run_graderd(0, "status", "-c", CONFIG).out, "grading is paused") > 0);
}

static size_t count_rewrites(int inotify)
{
    size_t count = 0;
    _Alignas(struct inotify_event) char events[4096];
    for (ssize_t length = 0; (length = read(inotify, events, sizeof events)) > 0;) {
        for (const char *next = events; next < events + length;) {
            const struct inotify_event *event = (const void *)next;
            count += count_in(event->name, "gradebook.csv");
            next += sizeof *event + event->len;
        }
    }
    return count;
}

TEST(a_burst_of_sheets_shares_a_few_rewrites_of_the_gradebook)
{
    enum {
        SHEET_COUNT = 200,
        MOST_REWRITES = 20
    };
    daemon_start_with_config(QUIZ_QUEUE);
    make_folders_for("outbox/quiz/e/");
    int inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    assert_true(inotify_add_watch(inotify, "outbox/quiz/e", IN_MOVED_TO) >= 0);
    for (int i = 0; i < SHEET_COUNT; i++) {
        hand_in(formatted("e/%d", i), formatted("plain %d A ABCD\n", 1000 + i));
    }
    WAIT_UNTIL(count_in(scores_in("outbox/quiz/e"), "=") == SHEET_COUNT);
    assert_in_range(count_rewrites(inotify), 1, MOST_REWRITES);
    file_close(&inotify);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_newer_key_regrades_and_a_wrong_one_changes_nothing),
        system_test(the_key_that_arrived_last_wins_even_if_it_finishes_first),
        system_test(keys_that_are_found_together_go_by_mtime),
        system_test(corrections_wait_for_the_sheets_that_came_with_them),
        system_test(a_file_that_is_never_finished_does_not_starve_corrections),
        system_test(a_key_that_stops_in_mid_line_waits_for_the_rest),
        system_test(a_sub_folder_without_a_key_belongs_to_the_exam_above),
        system_test(pinned_files_grade_and_dropped_ones_are_refused),
        system_test(check_config_finds_mistakes_in_the_keys_for_grading),
        system_test(only_files_in_the_folder_of_a_queue_that_grades_reach_the_ledger),
        system_test(no_result_takes_the_name_of_one_of_the_graders_files),
        system_test(a_gradebook_that_cannot_be_written_fails_the_run_and_shows_in_status),
        system_test(a_burst_of_sheets_shares_a_few_rewrites_of_the_gradebook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
