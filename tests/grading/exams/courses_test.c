/* A course's totals. */
#include "school.h"

#include <string.h>

#define TOTALS "outbox/quiz/c/totals.csv"
#define GROUPS                                                                                     \
    "[group quizzes]\nexams = q*\nweight = 40\ndrop_lowest = 1\n[group final]\nexams = "           \
    "final\nweight = 60\n"

static void sit(const char *exam, const char *sheets)
{
    hand_in(formatted("c/%s/key.csv", exam), "ABCD\n");
    hand_in(formatted("c/%s/scan", exam), sheets);
}

static const char *totals_after(int status)
{
    run_once(status);
    return strchr(read_file(TOTALS), '\n') + 1;
}

static void start_course(void)
{
    write_config(QUIZ_QUEUE);
    hand_in("c/roster.csv", ROSTER);
    hand_in("c/course.ini", "[course]\ngrades = A 90, B 75, F 0\n" GROUPS);
    sit("q1", "plain 11 A ABCD\nplain 22 A ABCA\n");
}

TEST(totals_follow_the_term)
{
    start_course();
    hand_in("c/final/key.csv", "ABCD\n");
    assert_string_equal(totals_after(0), "11,Student 11,,100,,100,A,\n22,Student 22,,75,,75,B,\n");
    assert_false(exists("outbox/quiz/c/gradebook.csv"));
    sit("q2", "plain 11 A ABAA\n");
    sit("q10", "plain 11 A AAAA\n");
    hand_in("c/final/scan", "plain 11 A ABCA\n");
    assert_string_equal(
        totals_after(0),
        "11,Student 11,,100,50,25,75,75,B,\n22,Student 22,,75,missed,missed,missed,15,F,\n");
    hand_in("c/q2/corrections.csv", "22,excuse,yes\n");
    hand_in("c/late/exam.ini", "counts_as = final\n");
    sit("late", "plain 11 A ABCD\nplain 22 A ABAA\n");
    assert_string_equal(
        totals_after(0),
        "11,Student 11,,100,50,25,75,75,B,\n22,Student 22,,75,excused,missed,50,60,F,\n");
    expect_contains(read_file("outbox/quiz/c/canvas.csv"),
                    "Points Possible,,,,,4,4,4,4,100\nStudent 11,,11,,,4,2,1,3,75\nStudent "
                    "22,,22,,,3,EX,0,2,60\n");
    assert_true(exists("outbox/quiz/c/totals.xlsx"));
}

TEST(a_total_that_rests_on_an_open_case_shows_but_is_not_exported)
{
    start_course();
    sit("final", "plain 11 A ABCd\nplain 99 A ABCD\n");
    const char *totals = totals_after(0);
    expect_contains(totals, "11,Student 11,,100,100,100,A,final: doubtful mark: q4\n");
    expect_contains(totals, "missed,30,F,\"final: missed, unless final/scan#2 is theirs\"\n");
    expect_contains(read_file("outbox/quiz/c/moodle.csv"),
                    "11,Student 11,4,,\n22,Student 22,3,,\n");
}

TEST(a_misplaced_excuse_is_refused_and_a_mistyped_name_holds_every_total)
{
    start_course();
    run_once(0);
    hand_in("c/corrections.csv", "22,excuse,yes\n");
    run_once(1);
    expect_contains(read_file("outbox/quiz/c/corrections.csv.err"), "this folder is a course's");
    sit("finale", "plain 11 A ABCD\n");
    expect_contains(totals_after(0), "finale is in no group, and the group final has no exam");
    hand_in("c/finale/exam.ini", "counts_as = midterm\n");
    expect_contains(totals_after(0), "finale counts as midterm, which is no exam");
}

TEST(a_wrong_course_is_refused_with_its_line)
{
    static const char *const CASES[][2] = {
        {"[course]\ngrades = A 90, B\n", "line 2: \"B\" isn't a grade"},
        {"[course]\ngrades = A 90, B 80\n", "must start at 0"},
        {"[group a]\nexams = a\n", "line 1: the group needs its weight"},
        {"[group a]\nwait = 3\n", "no \"wait\""},
        {"weight = 3\n", "line 1"},
        {"\n", "is empty"}};
    write_config(QUIZ_QUEUE);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        hand_in(formatted("c%zu/course.ini", i), CASES[i][0]);
    }
    run_once(1);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        expect_contains(read_file(formatted("outbox/quiz/c%zu/course.ini.err", i)), CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(totals_follow_the_term),
        system_test(a_total_that_rests_on_an_open_case_shows_but_is_not_exported),
        system_test(a_misplaced_excuse_is_refused_and_a_mistyped_name_holds_every_total),
        system_test(a_wrong_course_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
