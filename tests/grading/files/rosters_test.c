/* A roster's numbers are in the column that the students' work bears out. */
#include "grading/records/actions.h"

#define PILE "plain 204137 A ABCD\nplain 204174 A ABEE\n"

static const char *result(const char *name)
{
    return read_file(formatted("outbox/quiz/e/%s", name));
}

static void grade_with(const char *roster)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/roster.csv", roster);
    run_once(0);
    hand_in("e/pile", PILE);
    run_once(0);
}

TEST(the_column_is_the_one_that_matches_whatever_its_heading)
{
    const char *roster = "Nom,ID,Matricule\nStudent 01,900001,204137\nStudent 02,900002,204174\n";
    grade_with(roster);
    expect_scores("e", "204137=4 204174=2");
    expect_contains(result("canvas.csv"), "Student 01,,204137,");
    hand_in("e/roster.txt", roster);
    run_once(0);
    expect_contains(result("roster.txt.out"), "column C (\"Matricule\"), which matches 2 of the 2");
}

TEST(the_exports_keep_a_prefix_that_no_sheet_can_have)
{
    grade_with("ID,Name\ns204137,Student 01\ns204174,Student 02\n,A Teacher\n");
    expect_scores("e", "s204137=4 s204174=2");
    expect_contains(result("moodle.csv"), "s204174,Student 02,2");
    expect_contains(result("roster.csv.out"), "having no number: A Teacher.");
}

TEST(two_columns_that_match_other_people_hold_the_exports_back)
{
    grade_with("Name,One,Other\nStudent 01,204137,204174\nStudent 02,204174,204137\n");
    expect_contains(result("report.html"), "match two columns");
    expect_lacks(result("moodle.csv"), ",4");
}

TEST(sections_add_up)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/one/roster.csv", "student,name\n204137,Student 01\n5,Student 05\n");
    hand_in("e/two/roster.csv", "Name,Code\nStudent 02,204174\n");
    hand_in("e/one/pile", PILE);
    run_once(0);
    expect_scores("e", "5= 204137=4 204174=2");
}

TEST(an_answer_queue_goes_by_usernames)
{
    write_file("tests/1.in", VOTE_FOR_D);
    write_config(ANSWER_QUEUE);
    write_file("inbox/hw/class list.csv",
               "ID,Name,Username\n204137,Student 01,one\n204174,Student 02,two\n");
    write_file("inbox/hw/one/1.out", "D\n");
    run_once(0);
    expect_contains(read_file("outbox/hw/gradebook.csv"), "\none,Student 01,1,");
}

TEST(exports_keep_to_what_canvas_and_moodle_take)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/roster.csv", "ID\n204137\n204174\n");
    hand_in("e/exam.ini", "title = Final Grade\n");
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/pile", PILE);
    correct("e", "204137,adjust,1\n204174,adjust,-3\n");
    run_once(0);
    expect_scores("e", "204137=5 204174=-1");
    expect_lacks(result("canvas.csv"), "Final Grade");
    expect_contains(result("canvas.csv"), ",5");
    expect_contains(result("moodle.csv"), "204137,,4");
    expect_contains(result("moodle.csv"), "204174,,0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_column_is_the_one_that_matches_whatever_its_heading),
        system_test(the_exports_keep_a_prefix_that_no_sheet_can_have),
        system_test(two_columns_that_match_other_people_hold_the_exports_back),
        system_test(sections_add_up),
        system_test(an_answer_queue_goes_by_usernames),
        system_test(exports_keep_to_what_canvas_and_moodle_take),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
