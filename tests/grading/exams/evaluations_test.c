#include "school.h"

#define SHEETS "plain 11 A ABC\nplain 22 A ADD\n"
#define EVALUATION(source, options)                                                                \
    "{\"source_type\": \"" source "\", \"options\": {" options "}, \"marking_schemes\": "          \
    "{\"DEFAULT\": {\"correct\": 3, \"incorrect\": \"-1/2\", \"unmarked\": 0}, \"BONUS\": "        \
    "{\"questions\": [\"q3\"], \"marking\": {\"correct\": 2, \"incorrect\": 1, \"unmarked\": "     \
    "1}}}}"
#define QUESTIONS "\"questions_in_order\": [\"q1..3\"], "
#define NAMING(table) "\"answer_key_csv_path\": \"" table "\""
#define CUSTOM EVALUATION("custom", QUESTIONS "\"answers_in_order\": [\"A\", \"B\", \"C\"]")
#define WITH_TABLE EVALUATION("csv", NAMING("./keys/answers.csv"))
#define WITH_PICTURE                                                                               \
    EVALUATION("csv", QUESTIONS NAMING("answers.csv") ", \"answer_key_image_path\": "              \
                                                      "\"model.png\"")
#define TABLE "q1,\"['A', 'E']\"\nq2,B\nq3,C\n"
#define SCORES "11=8 22=3.5" /* 3 + 3 + 2, and 3 - 1/2 + 1 */

TEST(every_order_of_an_evaluation_its_answers_and_the_sheets_gives_the_same_scores)
{
    static const char *const ORDERS[] = {"012", "021", "102", "120", "201", "210"};
    static const char *const FILES[][3][2] = {
        {{"scan", SHEETS}, {"evaluation.json", WITH_TABLE}, {"answers.csv", TABLE}},
        {{"scan", SHEETS}, {"evaluation.json", WITH_PICTURE}, {"model.png", "plain 0 A ABC\n"}},
        {{"scan", SHEETS}, {"Evaluation (1).JSON", CUSTOM}, {"config.json", "{}"}},
    };
    const size_t order_count = sizeof ORDERS / sizeof *ORDERS;
    const size_t exam_count = order_count * (sizeof FILES / sizeof *FILES);
    write_config(QUIZ_QUEUE);
    for (size_t step = 0; step < 3; step++) {
        for (size_t i = 0; i < exam_count; i++) {
            const char *const *file = FILES[i / order_count][ORDERS[i % order_count][step] - '0'];
            hand_in(formatted("%zu/%s", i, file[0]), file[1]);
        }
        run_once(0);
    }
    for (size_t i = 0; i < exam_count; i++) {
        expect_scores(formatted("%zu", i), SCORES);
    }
    expect_contains(read_file("outbox/quiz/0/evaluation.json.out"), "when answers.csv is dropped");
    expect_contains(read_file("outbox/quiz/0/answers.csv.out"), "3 questions, 8 points");
    expect_contains(read_file("outbox/quiz/12/config.json.out"), "ignored");
    assert_false(exists("outbox/quiz/0/answers.csv.document"));
}

TEST(a_newer_table_regrades_and_a_wrong_one_changes_nothing)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/scan", SHEETS);
    hand_in("e/evaluation.json", WITH_TABLE);
    hand_in("e/answers.csv", TABLE);
    run_once(0);
    expect_contains(read_file("outbox/quiz/e/evaluation.json.out"), "3 questions, 8 points");
    hand_in("e/Answers (1).csv", "q1,A\nq2,D\nq3,D\n");
    run_once(0);
    hand_in("e/answers.csv", "q1,A\n");
    hand_in("e/layout.json", "form plain\n");
    run_once(1);
    expect_contains(read_file("outbox/quiz/e/answers~2.csv.err"), "BONUS has q3");
    expect_scores("e", "11=3.5 22=8");
}

TEST(a_table_may_have_the_name_of_a_key)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/scan", SHEETS);
    hand_in("e/evaluation.json", EVALUATION("csv", NAMING("key.csv")));
    hand_in("e/key.csv", TABLE);
    run_once(0);
    expect_scores("e", SCORES);
    hand_in("e/key.csv", "q1,A\nq2,D\nq3,D\n");
    run_once(0);
    expect_scores("e", "11=3.5 22=8");
}

TEST(other_tables_are_still_sheets_and_a_doubtful_picture_gets_a_row)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/good.csv", SHEETS);
    hand_in("e/bad.csv", "nonsense\n");
    hand_in("e/evaluation.json", WITH_PICTURE);
    run_once(1);
    expect_contains(read_file("outbox/quiz/e/bad.csv.err"), "this is not the form");
    hand_in("e/model.png", "plain 0 A AbC\n");
    run_once(0);
    expect_scores("e", "11= 22= =? =?");
    expect_contains(read_file("outbox/quiz/e/gradebook.csv"), "no clear mark for q2");
}

TEST(a_pinned_evaluation_has_its_table_beside_it)
{
    write_file("evaluation.json", WITH_TABLE);
    write_config(QUIZ_QUEUE "key = evaluation.json\n");
    expect_contains(run_once(2), "answers.csv");
    write_file("answers.csv", TABLE);
    hand_in("e/scan", SHEETS);
    run_once(0);
    expect_scores("e", SCORES);
    hand_in("e/answers.csv", "q1,A\nq2,D\nq3,D\n");
    run_once(1);
    expect_scores("e", SCORES " =?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(every_order_of_an_evaluation_its_answers_and_the_sheets_gives_the_same_scores),
        system_test(a_newer_table_regrades_and_a_wrong_one_changes_nothing),
        system_test(a_table_may_have_the_name_of_a_key),
        system_test(other_tables_are_still_sheets_and_a_doubtful_picture_gets_a_row),
        system_test(a_pinned_evaluation_has_its_table_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
