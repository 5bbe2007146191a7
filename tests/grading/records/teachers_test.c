/* The teacher's folder of a queue that students write to. */
#include "actions.h"

#include <sys/stat.h>

#define TEACHERS_FOLDER "teacher_folder = staff\n"

static void pin_key(void)
{
    write_file("answers.csv", "ABCD\n");
    write_config(QUIZ_QUEUE "key = answers.csv\n" TEACHERS_FOLDER);
    hand_in("mid/scan", "plain 11 A ABEE\n");
    run_once(0);
    expect_scores("mid", "11=2");
}

TEST(the_folder_is_made_for_its_owner_alone)
{
    pin_key();
    struct stat folder;
    assert_int_equal(stat("inbox/staff", &folder), 0);
    assert_int_equal(folder.st_mode & ACCESSPERMS, 0700);
}

TEST(a_teachers_files_apply_to_the_same_folder_of_the_queue)
{
    pin_key();
    drop("inbox/staff/mid/corrections.csv", CORRECTIONS_HEADER "scan,3,C\n");
    drop("inbox/staff/mid/roster.csv", ROSTER);
    drop("inbox/staff/mid/exam.ini", "title = Midterm\n");
    drop("inbox/staff/mid/layout.json", "form plain\n");
    run_once(0);
    expect_scores("mid", "11=3 22=");
    expect_file("outbox/quiz/mid/scan.out", "ABEE by layout\n");
    expect_contains(read_file("outbox/quiz/mid/canvas.csv"), "Midterm");
    assert_true(exists("outbox/staff/mid/corrections.csv.out"));
    expect_lacks(list_files("outbox/quiz"), "corrections");
    shell("rm -r state outbox");
    rebuild();
    expect_scores("mid", "11=3 22=");
}

TEST(a_pinned_key_is_not_replaced_from_the_teachers_folder)
{
    pin_key();
    drop("inbox/staff/mid/key.csv", "ABEE\n");
    run_once(1);
    expect_contains(read_file("outbox/staff/mid/key.csv.err"), "pin");
    expect_scores("mid", "11=2");
}

TEST(a_teachers_files_are_refused_anywhere_in_the_queues_own_folder)
{
    static const char *const FILES[][2] = {
        {"mid/key.csv", "ABEE\n"},
        {"roster.csv", ROSTER},
        {"mid/exam.ini", "hand_back = full\n"},
        {"mid/layout.json", "form plain\n"},
        {"mid/corrections.csv", CORRECTIONS_HEADER "11,score,4\n"},
        {"staff/mid/corrections.csv", CORRECTIONS_HEADER "11,score,4\n"},
        {NULL},
    };
    write_config(QUIZ_QUEUE TEACHERS_FOLDER);
    drop("inbox/staff/mid/key.csv", "ABCD\n");
    hand_in("mid/scan", "plain 11 A ABEE\n");
    run_once(0);
    for (size_t i = 0; FILES[i][0] != NULL; i++) {
        hand_in(FILES[i][0], FILES[i][1]);
    }
    run_once(1);
    for (size_t i = 0; FILES[i][0] != NULL; i++) {
        expect_contains(list_files("failed/quiz"), FILES[i][0]);
    }
    expect_scores("mid", "11=2");
}

/* Student 7 has test 01 right at first and then wrong, and 02 right. */
static void judge_answers(void)
{
    write_config(ANSWER_QUEUE TEACHERS_FOLDER);
    write_file("tests/01.in", VOTE_FOR_D);
    write_file("tests/02.in", VOTE_FOR_R);
    drop("inbox/hw/7/01.out", "D\n");
    drop("inbox/hw/7/02.out", "R\n");
    run_once(0);
    drop("inbox/hw/7/01.txt", "R\n");
    run_once(0);
}

static void expect_score(const char *score)
{
    expect_contains(read_file("outbox/hw/gradebook.csv"), formatted("\n7,,%s,2,", score));
}

TEST(a_teacher_corrects_verdicts_and_scores_in_an_answer_queue)
{
    static const char *const STEPS[][2] = {
        {"7,01,accepted", "2"},       {"7,01,auto", "1"},          {"7,02,wrong", "0"},
        {"7/01.txt,ignore,yes", "1"}, {"7/01.txt,ignore,no", "0"}, {"7,adjust,0.5", "0.5"},
        {"7,adjust,auto", "0"},       {"7,score,1.5", "1.5"},      {NULL},
    };
    judge_answers();
    for (size_t i = 0; STEPS[i][0] != NULL; i++) {
        drop("inbox/staff/corrections.csv", formatted(CORRECTIONS_HEADER "%s\n", STEPS[i][0]));
        run_once(0);
        expect_score(STEPS[i][1]);
    }
    shell("rm -r state outbox");
    rebuild();
    expect_score("1.5");
}

TEST(a_student_cannot_correct_an_answer_queue)
{
    judge_answers();
    drop("inbox/hw/corrections.csv", CORRECTIONS_HEADER "7,01,accepted\n");
    drop("inbox/hw/7/corrections.csv", CORRECTIONS_HEADER "7,01,accepted\n");
    run_once(1);
    assert_string_equal(list_files("failed/hw"), "7/corrections.csv, corrections.csv");
    expect_score("1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_folder_is_made_for_its_owner_alone),
        system_test(a_teachers_files_apply_to_the_same_folder_of_the_queue),
        system_test(a_pinned_key_is_not_replaced_from_the_teachers_folder),
        system_test(a_teachers_files_are_refused_anywhere_in_the_queues_own_folder),
        system_test(a_teacher_corrects_verdicts_and_scores_in_an_answer_queue),
        system_test(a_student_cannot_correct_an_answer_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
