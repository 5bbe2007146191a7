/* Queues that judge, through the real daemon. */
#include "support.h"

#include <string.h>
#include <time.h>

#define OPEN_QUEUE "[queue hw]\njudge.problem = sum\n"
#define QUEUE OPEN_QUEUE "teacher_folder = own\n"
#define ROSTER "id,name\n7,\"Seven, Student\"\n8,Student Eight\n9,Student Nine\n"

static void run_once(int status)
{
    run_graderd(status, "watch", "--config", CONFIG, "--once");
}

static void begin(const char *config)
{
    write_sum("sum");
    write_config(config);
}

static void hand_in(const char *path, const char *text)
{
    drop(formatted("inbox/%s", path), text);
    run_once(0);
}

/* Each row as "student=score", with "?" if it asks for a person. */
static void expect_scores(const char *scores)
{
    assert_string_equal(shell("python3 -c \"import csv; print(*(r['student'] + '=' + r['score'] + "
                              "'?' * bool(r['review']) "
                              "for r in csv.DictReader(open('outbox/hw/gradebook.csv', "
                              "encoding='utf-8-sig'))), end='')\""),
                        scores);
}

static const char *in_hours(double hours)
{
    char text[32];
    strftime(text, sizeof text, "%F %T UTC",
             gmtime(&(time_t){time(NULL) + (time_t)(hours * 3600)}));
    return formatted("%s", text);
}

TEST(programs_get_verdicts_and_students_their_best)
{
    begin(QUEUE);
    drop("inbox/own/roster.csv", ROSTER);
    drop("inbox/hw/7/anything.c", RIGHT_C);
    hand_in("hw/8/a.py", HALF_PY);
    hand_in("hw/7/later.py", WRONG_PY);
    expect_starts_with(read_file("outbox/hw/7/anything.c.out"), "accepted\n");
    expect_starts_with(read_file("outbox/hw/8/a.py.out"), "wrong answer\n");
    expect_scores("7=2 8=1 9=");
    expect_contains(read_file("outbox/hw/moodle.csv"), "8,Student Eight,1");
    assert_string_equal(shell("grep -rl " SECRET " outbox || :"), "");
    hand_in("own/exam.ini", "counts = latest\npoints = 10\n");
    expect_scores("7=0 8=5 9=");
    hand_in("own/exam.ini", "counts = latest\nmax_attempts = 1\n");
    expect_scores("7=2 8=1 9=");
    const char *before = read_file("outbox/hw/gradebook.csv");
    shell("rm state/ledger.sqlite outbox/hw/gradebook.csv");
    run_once(0);
    assert_string_equal(read_file("outbox/hw/gradebook.csv"), before);
}

TEST(lateness_goes_by_when_a_file_came_and_not_by_its_date_or_its_judging)
{
    begin(QUEUE);
    drop("inbox/hw/7/a.py", RIGHT_PY);
    const char *deadline = in_hours(0);
    let_time_pass(2100);
    drop("inbox/hw/8/a.py", RIGHT_PY);
    shell("touch -d 2001-01-01 inbox/hw/8/a.py");
    hand_in("own/exam.ini", formatted("deadline = %s\n", deadline));
    expect_scores("7=2 8=0");
    hand_in("own/exam.ini", formatted("deadline = %s\nlate_penalty = 25%%\n", deadline));
    expect_scores("7=2 8=1.5");
    hand_in(
        "own/exam.ini",
        formatted("late_penalty = 10 %% per day\n[problem sum]\ndeadline = %s\n", in_hours(-50)));
    expect_scores("7=1.4 8=1.4");
    hand_in("own/corrections.csv", "7,late,no\n8/a.py,late,1\n");
    expect_scores("7=2 8=1.8");
}

TEST(an_attempts_time_is_that_of_its_bytes)
{
    begin(QUEUE);
    drop("inbox/hw/7/a.py", WRONG_PY);
    drop("inbox/hw/8/a.sh", "read a b; echo $((a + b))\n");
    shell("ln inbox/hw/7/a.py kept");
    drop("inbox/own/exam.ini", formatted("deadline = %s\nlate_penalty = 50%%\n", in_hours(0)));
    run_once(1);
    let_time_pass(2100);
    write_file("kept", RIGHT_PY);
    write_config(QUEUE "judge.time = 5s\n[language shell]\nextensions = sh\nrun = sh {main}\n");
    run_graderd(0, "retry", "--config", CONFIG);
    run_once(0);
    expect_scores("7=1 8=2");
}

TEST(wrong_settings_are_refused_or_asked_about)
{
    begin(QUEUE);
    drop("inbox/hw/7/a.py", RIGHT_PY);
    drop("inbox/own/exam.ini", "deadline = 1/2/2027\n");
    drop("inbox/hw/exam.ini", "max_attempts = 9\n");
    drop("inbox/hw/corrections.csv", "7,score,99\n");
    run_once(1);
    expect_contains(read_file("outbox/own/exam.ini.err"), "with the year first");
    expect_contains(read_file("outbox/hw/exam.ini.err"), "teacher's folder");
    expect_scores("7=2");
    hand_in("own/exam.ini", "[problem sun]\npoints = 5\n");
    expect_scores("7=2?");
}

TEST(a_person_settles_what_the_judge_cannot)
{
    begin(QUEUE);
    drop("inbox/own/roster.csv", ROSTER);
    drop("inbox/hw/7/work.pdf", "%PDF");
    drop("inbox/hw/eight/a.py", RIGHT_PY);
    drop("inbox/hw/9/a.py", WRONG_PY);
    run_once(1);
    expect_scores("7=0? 8= 9=0 eight=2?");
    hand_in("own/corrections.csv", "7,sum,1.5\neight,student,8\n9,sum,accepted\n9,adjust,-1\n");
    expect_scores("7=1.5 8=2 9=1");
    drop("inbox/own/corrections-2.csv", "7,sum,3\n");
    run_once(1);
    expect_contains(read_file("outbox/own/corrections-2.csv.err"), "sum earns from 0 to 2");
    hand_in("own/corrections.csv", "9,sum,auto\n9,adjust,auto\neight/a.py,ignore,yes\n");
    expect_scores("7=1.5 8= 9=0");
}

TEST(changed_tests_judge_everyone_again_and_compile_nothing)
{
    begin(QUEUE);
    drop("inbox/hw/7/a.c", RIGHT_C);
    hand_in("hw/8/a.py", HALF_PY);
    const char *compiled = shell("stat -c '%n %i' state/judge/programs/*");
    shell("rm sum/2.*");
    run_once(0);
    expect_starts_with(read_file("outbox/hw/8/a.py.out"), "accepted\n");
    expect_contains(read_file("outbox/hw/report.html"), "\"earlierVerdict\":\"wrong answer\"");
    assert_string_equal(shell("stat -c '%n %i' state/judge/programs/*"), compiled);
    expect_scores("7=1 8=1");

    /* Under another name, and with a file that is gone. */
    shell("rm done/hw/7/a.c");
    write_sum("renamed");
    write_config("[queue hw]\njudge.problem = renamed\n");
    run_once(0);
    expect_scores("7=0? 8=1");
}

TEST(a_teacher_sets_problems_by_dropping_them)
{
    write_config("[queue hw]\nteacher_folder = own\n");
    drop("inbox/hw/7/sum.py", RIGHT_PY);
    run_once(1);
    expect_contains(read_file("outbox/hw/7/sum.py.err"), "no problem has been set yet");
    write_sum("one/tests");
    zip_up("one", "inbox/own/sum.zip");
    write_file("two/1.in", "\n");
    write_file("two/1.ans", "0\n");
    zip_up("two", "inbox/own/zero.zip");
    zip_up("two", "inbox/hw/mine.zip");
    drop("inbox/hw/7/zero/main.py", WRONG_PY);
    drop("inbox/hw/8/main.py", WRONG_PY);
    run_once(1);
    expect_starts_with(read_file("outbox/hw/7/sum.py.out"), "accepted\n");
    expect_contains(read_file("outbox/hw/8/main.py.err"), "name it after one of sum, zero");
    assert_true(exists("failed/hw/mine.zip") && !exists("outbox/hw/7/sum.py.err"));
    expect_scores("7=3 8=0?");
    write_file("two/1.ans", "1\n");
    zip_up("two", "inbox/own/zero (1).zip");
    run_once(0);
    expect_scores("7=2 8=0?");
}

TEST(a_broken_package_is_an_error_until_it_is_mended)
{
    begin(OPEN_QUEUE);
    write_file("sum/output_validator/check.py", "raise SystemExit(1)\n");
    drop("inbox/hw/7/a.py", RIGHT_PY);
    run_once(1);
    expect_contains(read_file("outbox/hw/7/a.py.err"), "the judge's error");
    expect_scores("7=0?");
    write_file("sum/output_validator/check.py", "raise SystemExit(42)\n");
    run_once(0);
    expect_scores("7=2");
}

TEST(downloads_of_canvas_and_moodle_are_dropped_whole)
{
    begin(QUEUE);
    drop("inbox/own/roster.csv", ROSTER);
    hand_in("own/exam.ini", "deadline = 2001-01-01\nlate_penalty = 50%\n");
    write_file("canvas/eightstudent_8_5501_sum-1.py", RIGHT_PY);
    write_file("canvas/ninestudent_LATE_9_5502_sum.py", RIGHT_PY);
    write_file("moodle/Student Seven_311_assignsubmission_file_/main.py",
               "from helper import answer\nif __name__ == '__main__':\n    print(answer)\n");
    write_file("moodle/Student Seven_311_assignsubmission_file_/helper.py", "answer = 3\n");
    zip_up("canvas", "inbox/own/submissions.zip");
    zip_up("moodle", "inbox/own/CS1-Week 1-77.zip");
    run_once(0);
    expect_scores("7=1 8=2 9=1");
    hand_in("own/exam.ini", "late_penalty = 10% per day\n");
    expect_scores("7=1 8=2 9=1.8?");

    run_graderd(0, "forget", "hw", "--student", "7", "--yes", "--config", CONFIG);
    expect_scores("8=2 9=1.8?");
    assert_string_equal(shell("find outbox done state -name '*Seven*'; grep -rl 'import answer' "
                              "outbox state done/hw || :"),
                        "");
}

TEST(a_plugin_gives_missing_answers_and_its_own_check)
{
    write_file("votes/1.in", VOTE_FOR_D);
    write_file("numbers/1.in", "35\n");
    write_config("[queue hw]\nplugin = vote\njudge.problem = votes\n[queue two]\nplugin = "
                 "divisor\njudge.problem = numbers\n");
    drop("inbox/hw/7/vote.py", "print('D')\n");
    drop("inbox/hw/8/vote.py", "print('R')\n");
    drop("inbox/two/7/a.py", "print(7)\n");
    hand_in("two/8/a.py", "print(6)\n");
    expect_scores("7=1 8=0");
    expect_starts_with(read_file("outbox/two/7/a.py.out"), "accepted\n");
    expect_starts_with(read_file("outbox/two/8/a.py.out"), "wrong answer\n");
}

TEST(a_course_counts_the_queue_where_the_config_says)
{
    begin(QUEUE "counts_in = omr/cs\n[queue omr]\nplugin = omr\n");
    drop("inbox/omr/cs/course.ini", "[group work]\nexams = hw\nweight = 100\n");
    drop("inbox/hw/8/a.py", RIGHT_PY);
    hand_in("hw/7/a.py", HALF_PY);
    expect_contains(read_file("outbox/omr/cs/totals.csv"), "\n7,,,50,50");
    run_graderd(0, "forget", "hw", "--student", "7", "--yes", "--config", CONFIG);
    assert_null(strstr(read_file("outbox/omr/cs/totals.csv"), "\n7,"));
    write_config(QUEUE "[queue omr]\nplugin = omr\n");
    run_once(0);
    assert_null(strstr(read_file("outbox/omr/cs/totals.csv"), "\n8,"));
}

TEST(a_config_with_no_problem_is_refused)
{
    write_file("sum/notes.txt", "");
    write_config(OPEN_QUEUE);
    expect_contains(run_graderd(2, "check-config", CONFIG).err, "has no problem");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(programs_get_verdicts_and_students_their_best),
        system_test(lateness_goes_by_when_a_file_came_and_not_by_its_date_or_its_judging),
        system_test(an_attempts_time_is_that_of_its_bytes),
        system_test(wrong_settings_are_refused_or_asked_about),
        system_test(a_person_settles_what_the_judge_cannot),
        system_test(changed_tests_judge_everyone_again_and_compile_nothing),
        system_test(a_teacher_sets_problems_by_dropping_them),
        system_test(a_broken_package_is_an_error_until_it_is_mended),
        system_test(downloads_of_canvas_and_moodle_are_dropped_whole),
        system_test(a_plugin_gives_missing_answers_and_its_own_check),
        system_test(a_course_counts_the_queue_where_the_config_says),
        system_test(a_config_with_no_problem_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
