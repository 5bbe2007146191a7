/* What `keep` takes from queues that grade, and what it spares. */
#include "actions.h"

#define QUEUES QUIZ_QUEUE ANSWER_QUEUE

static void grade_and_expire(void)
{
    write_file("tests/01.in", VOTE_FOR_D);
    write_config(QUEUES);
    run_once(0);
    let_time_pass(1100);
    write_config("keep = 1s\n" QUEUES);
    run_once(0);
    write_config(QUEUES);
}

TEST(an_answer_queue_and_its_gradebook_are_spared)
{
    drop("inbox/hw/7/01.out", "D\n");
    hand_in("scan", "plain 11 A ABCD\n");
    grade_and_expire();
    assert_false(exists("done/quiz/scan"));
    assert_true(exists("done/hw/7/01.out"));
    assert_string_equal(list_files("outbox/hw"), "7/01.out.out, gradebook.csv");
    shell("rm -r state outbox");
    rebuild();
    expect_contains(read_file("outbox/hw/gradebook.csv"), "\n7,,1,");
}

TEST(every_sub_folder_of_a_queue_that_grades_sheets_is_spared)
{
    hand_in("e/room/scan", "plain 11 A ABCD\n");
    hand_in("scan", "plain 22 A ABCD\n");
    grade_and_expire();
    assert_false(exists("done/quiz/scan"));
    assert_true(exists("done/quiz/e/room/scan"));
    assert_true(exists("outbox/quiz/e/room/scan.out"));
    shell("rm -r state outbox");
    rebuild();
    expect_scores("e/room", "11=");
}

TEST(a_scan_that_expires_leaves_the_grades_the_records_and_the_ledger)
{
    hand_in("key.csv", "ABCD\n");
    hand_in("scan", "plain 90441735 A ABCD\n");
    grade_and_expire();
    assert_string_equal(files_holding("90441735", "done outbox state"), "");
    expect_lacks(list_files("outbox"), "scan");
    hand_in("late", "plain 22 A ABEE\n");
    run_once(0);
    expect_scores("", "22=2");
}

TEST(the_key_roster_layout_and_settings_in_force_never_expire)
{
    hand_in("key.csv", "ABCD\n");
    hand_in("roster.csv", ROSTER);
    hand_in("layout.json", "form odd\n");
    hand_in("exam.ini", "hand_back = marks\n");
    grade_and_expire();
    assert_string_equal(shell("ls done/quiz"), "exam.ini\nkey.csv\nlayout.json\nroster.csv\n");
    shell("rm -r state");
    hand_in("scan", "odd 11 A ABCD\n");
    run_once(0);
    expect_scores("", "11=4 22=");
    assert_true(exists("outbox/quiz/students/11.html"));
}

TEST(a_file_that_graderd_did_not_write_never_expires)
{
    hand_in("scan", "plain 11 A ABCD\n");
    write_file("outbox/quiz/notes.txt", "mine\n");
    grade_and_expire();
    assert_false(exists("outbox/quiz/scan.out"));
    assert_true(exists("outbox/quiz/notes.txt"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(an_answer_queue_and_its_gradebook_are_spared),
        system_test(every_sub_folder_of_a_queue_that_grades_sheets_is_spared),
        system_test(a_scan_that_expires_leaves_the_grades_the_records_and_the_ledger),
        system_test(the_key_roster_layout_and_settings_in_force_never_expire),
        system_test(a_file_that_graderd_did_not_write_never_expires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
