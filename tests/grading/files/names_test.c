/* A file is taken for what its name and its content agree on. */
#include "grading/records/actions.h"

static const char *result(const char *name)
{
    return read_file(formatted("outbox/quiz/e/%s", name));
}

TEST(names_as_people_give_them_are_understood)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/corrections-TA2.csv", CORRECTIONS_HEADER "22,3,C\n");
    hand_in("e/Quiz 3 Answer Key.txt", "1. A\n2. B\n3. C\n4. A\n");
    hand_in("e/class list.csv", ROSTER);
    hand_in("e/pile", "plain 11 A ABCD\nplain 22 A ABEE\n");
    run_once(0);
    expect_scores("e", "11=3 22=3");
    expect_contains(result("gradebook.csv"), "Student 22");
    hand_in("e/key_v2.csv", "question,answer\n1,A\n2,B\n3,C\n4,D\n");
    run_once(0);
    expect_scores("e", "11=4 22=3");
    shell("rm -r state outbox");
    rebuild();
    expect_scores("e", "11=4 22=3");
}

TEST(a_version_may_be_among_the_words)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/Midterm key - Version A.txt", "ABCD\n");
    hand_in("e/Midterm key - Version B.txt", "DCBA\n");
    hand_in("e/pile", "plain 11 A ABCD\nplain 22 B DCBA\n");
    run_once(0);
    expect_scores("e", "11=4 22=4");
}

TEST(where_they_disagree_the_error_says_what_to_rename_it_to)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/pile", "plain 11 A ABCD\n");
    hand_in("e/answer key.csv", ROSTER);
    hand_in("e/period 3.csv", ROSTER);
    hand_in("e/Quiz 3.txt", "1. A\n2. B\n3. C\n4. A\n");
    hand_in("e/final key.csv", "question,answer,points\n1,A,many\n");
    run_once(1);
    expect_contains(result("answer key.csv.err"), "rename it to roster.csv");
    expect_contains(result("period 3.csv.err"), "rename it to roster.csv");
    expect_contains(result("Quiz 3.txt.err"), "rename it to key.txt");
    expect_contains(result("final key.csv.err"), "cell C2");
    expect_scores("e", "11=");
}

TEST(a_sheet_stays_a_sheet_whatever_its_name)
{
    write_config("[queue omr]\nplugin = omr\n");
    write_file("inbox/omr/e/key.csv", "BA\n");
    write_file("inbox/omr/e/answer key.txt", OMR_B_THEN_A);
    write_file("inbox/omr/e/class list.txt", OMR_B_THEN_A);
    run_once(0);
    assert_string_equal(scores_in("outbox/omr/e"), "answer key=2 class list=2");
    expect_contains(read_file("outbox/omr/e/answer key.txt.warn"), "if it is the key");
}

TEST(a_phones_side_files_get_no_row)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/IMG_0001", "plain 11 A ABCD\n");
    hand_in("e/IMG_0001.AAE", "<?xml version=\"1.0\"?><plist/>\n");
    hand_in("e/IMG_0001.MOV", "....ftypqt  \n");
    run_once(0);
    expect_scores("e", "11=");
    expect_contains(result("IMG_0001.MOV.out"), "ignored");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(names_as_people_give_them_are_understood),
        system_test(a_version_may_be_among_the_words),
        system_test(where_they_disagree_the_error_says_what_to_rename_it_to),
        system_test(a_sheet_stays_a_sheet_whatever_its_name),
        system_test(a_phones_side_files_get_no_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
