/* An exam's sheets teach each other their layout. */
#include "school.h"

#include <stdio.h>
#include <string.h>

#define GUESSER_QUEUE "[queue quiz]\nplugin = guesser.so\n"
#define KEY "1,A\n2,B\n3,C\n"

static const char *query_in(const char *exam)
{
    const char *name =
        strstr(read_file(formatted("outbox/quiz/%s/report.html", exam)), "\"layout-");
    assert_non_null(name);
    return formatted("%.11s", name + 1);
}

static void run_whatever_fails(void)
{
    struct process process = process_start(GRADERD_COMMAND("watch", "-c", CONFIG, "--once"), "");
    assert_in_range(process_end(&process).status, 0, 1);
}

TEST(the_form_that_most_sheets_bear_out_reads_the_others_in_any_order)
{
    static const char *const SHEETS[] = {"wide wide 11 ABC\n", "- wide 22 ABD\n",
                                         "slip wide 33 ADD\n", "tall tall 44 ABC\n",
                                         "wide wide 55 DDD\n", "- tall 66 ABC\n"};
    static const char *const ORDERS[] = {"012345", "543210", "351204", "235401"};
    write_config(GUESSER_QUEUE);
    for (size_t place = 0; place < strlen(ORDERS[0]); place++) {
        for (size_t i = 0; i < sizeof ORDERS / sizeof *ORDERS; i++) {
            hand_in(formatted("%s/s%c", ORDERS[i], ORDERS[i][place]),
                    SHEETS[ORDERS[i][place] - '0']);
            if (place == 0) {
                hand_in(formatted("%s/key.csv", ORDERS[i]), KEY);
            }
        }
        run_whatever_fails();
    }
    for (size_t i = 0; i < sizeof ORDERS / sizeof *ORDERS; i++) {
        expect_scores(ORDERS[i], "11=3 22=2 33=1 44=3 55=0 =?");
        assert_string_equal(list_files(formatted("failed/quiz/%s", ORDERS[i])), "s5");
    }
    assert_int_equal(count_in(run_once(0), "quiz/"), 0);
}

TEST(only_the_files_that_may_do_better_are_read_again_and_sections_share_a_form)
{
    write_config(GUESSER_QUEUE);
    hand_in("e/key.csv", KEY);
    hand_in("e/a/good", "wide wide 11 ABC\n");
    hand_in("e/b/poor", "slip wide 22 ABD\n");
    hand_in("other/key.csv", KEY);
    hand_in("other/poor", "slip wide 33 ABC\n");
    const char *log = run_once(0);
    assert_int_equal(count_in(log, "quiz/e/a/good"), 1);
    assert_int_equal(count_in(log, "quiz/e/b/poor"), 2);
    expect_scores("e", "11=3 22=2");
    expect_scores("other", "33=?");
}

TEST(a_layout_that_a_person_gave_outranks_the_pile)
{
    write_file("tall.layout", "tall");
    write_config(GUESSER_QUEUE);
    hand_in("e/key.csv", KEY);
    hand_in("e/first", "wide wide 11 ABC\nslip wide 22 ABC\n");
    run_once(0);
    write_config(GUESSER_QUEUE "layout = tall.layout\n");
    hand_in("e/second", "- tall 33 ABD\n");
    run_once(0);
    expect_scores("e", "11=3 22=3 33=2");
    assert_int_equal(count_in(run_once(0), "quiz/"), 0);
}

TEST(a_decision_follows_its_boxes_to_their_new_number)
{
    write_config(GUESSER_QUEUE);
    hand_in("e/key.csv", KEY);
    hand_in("e/poor", "slip wide 22 AdC\n");
    run_once(0);
    hand_in("e/corrections.csv", "source,question,answer\npoor,q3,B\n");
    run_once(0);
    hand_in("e/good", "wide wide 11 ABC\n");
    run_once(0);
    expect_scores("e", "11=3 22=3");

    hand_in("e/corrections.csv", "source,question,answer\npoor,q3,A\n");
    run_once(0);
    expect_scores("e", "11=3 22=2");
    assert_int_equal(remove("state/ledger.sqlite"), 0);
    run_graderd(0, "rebuild", "-c", CONFIG);
    expect_scores("e", "11=3 22=2");
}

TEST(an_unsure_form_is_one_question_and_holds_only_its_own_scores)
{
    write_config(GUESSER_QUEUE);
    hand_in("e/key.csv", "2,A\n3,B\n");
    hand_in("e/roster.csv", ROSTER "33,Student 33\n");
    hand_in("e/pile", "slip wide 11 AB\nslip wide 22 AA\ntall tall 33 CAB\n");
    run_once(0);
    expect_scores("e", "11=2? 22=1? 33=2");
    assert_int_equal(count_in(read_file("outbox/quiz/e/report.html"), "\"layout-"), 1);
    expect_contains(read_file("outbox/quiz/e/moodle.csv"), "11,Student 11,\n");

    hand_in("e/corrections.csv",
            formatted("source,question,answer\n%s,confirm,yes\n", query_in("e")));
    run_once(0);
    expect_scores("e", "11=2 22=1 33=2");
    hand_in("e/late", "slip wide 44 ABCD\n");
    run_once(0);
    expect_contains(read_file("outbox/quiz/e/gradebook.csv"), "the form's layout is unsure");
}

TEST(a_scanned_key_of_an_unsure_form_holds_every_score)
{
    write_config(GUESSER_QUEUE);
    hand_in("e/key.jpg", "slip wide 0 AB\n");
    hand_in("e/sheet", "tall tall 11 CAB\n");
    run_once(0);
    expect_scores("e", "11=2?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(the_form_that_most_sheets_bear_out_reads_the_others_in_any_order),
        scratch_test(only_the_files_that_may_do_better_are_read_again_and_sections_share_a_form),
        scratch_test(a_layout_that_a_person_gave_outranks_the_pile),
        scratch_test(a_decision_follows_its_boxes_to_their_new_number),
        scratch_test(an_unsure_form_is_one_question_and_holds_only_its_own_scores),
        scratch_test(a_scanned_key_of_an_unsure_form_holds_every_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
