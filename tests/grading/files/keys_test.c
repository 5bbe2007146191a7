/* Keys are held against the sheets, and what those contradict is exported only once confirmed. */
#include "grading/records/actions.h"

#include <ctype.h>
#include <string.h>

#define PERFECT "plain 11 A ABCD\n"

static const char *result(const char *name)
{
    return read_file(formatted("outbox/quiz/e/%s", name));
}

static void grade_with(const char *key, const char *pile, int status)
{
    shell("rm -rf outbox done failed state");
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", key);
    hand_in("e/roster.csv", shell(formatted("echo ID; echo '%s' | cut -sd ' ' -f 2", pile)));
    hand_in("e/pile", pile);
    run_once(status);
}

static bool is_exported(void)
{
    const char *row = strstr(result("moodle.csv"), "\n11,,");
    return row != NULL && isdigit((unsigned char)row[strlen("\n11,,")]);
}

/* The query's name starts so. */
static void expect_query_and_confirm(const char *start)
{
    assert_false(is_exported());
    const char *name = strstr(result("report.html"), formatted("\"source\":\"%s", start));
    assert_non_null(name);
    name += strlen("\"source\":\"");
    correct("e", formatted("%.*s,confirm,yes\n", (int)strcspn(name, "\""), name));
    run_once(0);
    assert_true(is_exported());
}

TEST(options_are_mapped_where_there_is_one_sensible_reading)
{
    static const char *const KEYS[] = {
        "1,А\n2,Б\n3,В\n4,Г\n",           "A\nB\nС\nD\n",
        "1. α\n2. β\n3. γ\n4. δ\n",       "１．Ａ\n２．Ｂ\n３．Ｃ\n４．Ｄ\n",
        "1,1\n2,2\n3,3\n4,4\n",           "Вопрос;Ответ\n1;а\n2;б\n3;в\n4;г\n",
        "题号,答案\n1,A\n2,B\n3,C\n4,D\n"};
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++) {
        grade_with(KEYS[i], PERFECT, 0);
        expect_scores("e", "11=4");
        assert_true(is_exported());
    }
    grade_with("T\nF\nTrue\nFALSE\n", "plain 11 A ABAB\n", 0);
    expect_scores("e", "11=4");
}

TEST(two_readings_or_a_gap_are_refused_with_the_cause)
{
    grade_with("1,А\n2,В\n3,В\n4,А\n", PERFECT, 1);
    expect_contains(result("key.csv.err"), "Cyrillic");
    grade_with("A\n\nC\nD\n", PERFECT, 1);
    expect_contains(result("key.csv.err"), "empty row");
}

TEST(what_is_not_used_is_named)
{
    grade_with("Question,Answer,Worth\n1,A,2\n2,B,2\n", PERFECT, 0);
    expect_contains(result("key.csv.out"), "Not used: column C (\"Worth\")");
}

TEST(an_answer_that_no_sheet_offers_is_asked_about)
{
    grade_with("A\nB\nC\nH\n", PERFECT, 0);
    expect_query_and_confirm("options-");
    hand_in("e/key.txt", "A\nB\nG\nD\n");
    run_once(0);
    assert_false(is_exported());
}

TEST(versions_that_score_very_differently_are_asked_about)
{
    grade_with("ABCD\n",
               PERFECT "plain 12 A ABCD\nplain 13 A ABCE\n"
                       "plain 21 B DCBA\nplain 22 B DCBA\nplain 23 B DCBD\n",
               0);
    expect_query_and_confirm("versions");
    grade_with("ABCD\n", PERFECT "plain 12 A ABEE\nplain 21 B ABCE\nplain 22 B AEEE\n", 0);
    assert_true(is_exported());
}

TEST(a_key_that_drops_most_questions_is_asked_about)
{
    grade_with("ABCD\n", PERFECT, 0);
    hand_in("e/key.txt", "3,B\n");
    run_once(0);
    expect_query_and_confirm("questions-1");
}

TEST(zipgrades_keys_are_read_as_it_defines_them)
{
    grade_with(",1,A,1,2.2\n,2,B,1,3.1\n", "plain 11 A CB\n", 0);
    expect_scores("e", "11=1");
    grade_with("B,1,2\nB,2,1\nA,1,A,1\nA,2,B,1\n", "plain 11 A AB\nplain 22 B BA\n", 0);
    expect_scores("e", "11=2 22=2");
}

TEST(open_mcrs_key_sheet_and_arrangement_make_the_keys)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/pile", "plain 9999999999 A ABC\nplain 11 A ABC\nplain 22 B ACB\n");
    hand_in("e/arrangement.csv", "Test Form Code,Q1,Q2,Q3\nA,1,2,3\nB,1,3,2\n");
    run_once(0);
    expect_scores("e", "11=3 22=3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(options_are_mapped_where_there_is_one_sensible_reading),
        system_test(two_readings_or_a_gap_are_refused_with_the_cause),
        system_test(what_is_not_used_is_named),
        system_test(an_answer_that_no_sheet_offers_is_asked_about),
        system_test(versions_that_score_very_differently_are_asked_about),
        system_test(a_key_that_drops_most_questions_is_asked_about),
        system_test(zipgrades_keys_are_read_as_it_defines_them),
        system_test(open_mcrs_key_sheet_and_arrangement_make_the_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
