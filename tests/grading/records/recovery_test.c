/* done/ is the record and the ledger its index, so the ledger's loss costs no grade. */
#include "actions.h"

#include "base/path.h"

#include <unistd.h>

#define GRADEBOOK "outbox/quiz/e/gradebook.csv"
#define GRADES "11=4 22=3.5"

static void grade_exam(void)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "AAAA\n");
    hand_in("e/pile", "plain 11 A ABCD\nplain 22 A ABEE\n");
    run_once(0);
    shell("cp " LEDGER " old-ledger");
    hand_in("e/key.csv", "ABCD\n");
    correct("e", "pile#2,3,C\n22,adjust,0.5\n");
    run_once(0);
    expect_scores("e", GRADES);
}

static void expect_late_sheet_to_join_after(const char *mishap)
{
    grade_exam();
    shell(mishap);
    hand_in("e/late", "plain 33 A AEEE\n");
    expect_lacks(run_once(0), "quiz/e/pile");
    expect_scores("e", GRADES " 33=1");
}

TEST(each_graded_file_and_each_new_reading_gets_a_record)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/scan", "plain 11 A ABCD\n");
    hand_in("e/room/menu", "soup\n");
    run_once(1);
    size_t first = count_records("quiz/e") + count_records("quiz/e/room");
    assert_in_range(first, 3, 5); /* a new folder may have one of its own */
    assert_false(exists("state/parcels"));
    hand_in("e/layout.json", "form plain\n");
    run_once(0);
    assert_int_equal(count_records("quiz/e") + count_records("quiz/e/room"), first + 3);
}

/* SQLite's header has the journal's kind at byte 18, and user_version at 60. */
TEST(the_ledger_has_format_2_and_a_rollback_journal)
{
    grade_exam();
    assert_string_equal(shell("od -An -tx1 -j18 -N2 " LEDGER), " 01 01\n");
    assert_string_equal(shell("od -An -tx1 -j60 -N4 " LEDGER), " 00 00 00 02\n");
}

TEST(the_grader_is_a_program_beside_the_daemon)
{
    const char *folder = scratch_keep(path_folder(GRADERD_PROGRAM));
    assert_int_equal(access(formatted("%s/graderd-grader", folder), X_OK), 0);
}

TEST(a_missing_ledger_is_filled_from_the_records)
{
    expect_late_sheet_to_join_after("rm " LEDGER "*");
}

TEST(an_empty_ledger_is_filled_from_the_records)
{
    expect_late_sheet_to_join_after(": >" LEDGER);
}

TEST(an_old_ledger_is_brought_up_to_date)
{
    expect_late_sheet_to_join_after("cp old-ledger " LEDGER);
}

TEST(a_damaged_ledger_is_set_aside_and_replaced)
{
    expect_late_sheet_to_join_after("seq -f 'scribble %g' 2000 >" LEDGER);
    expect_starts_with(files_holding("scribble", "state"), "state/damaged/");
}

TEST(a_ledger_that_is_cut_short_is_replaced)
{
    expect_late_sheet_to_join_after("truncate -s 5000 " LEDGER);
}

TEST(a_ledger_that_is_lost_under_a_running_daemon_is_noticed_before_the_next_regrade)
{
    grade_exam();
    daemon_start("-c", CONFIG);
    hand_in("e/late", "plain 33 A AEEE\n");
    await_scores("e", GRADES " 33=1");
    shell("rm " LEDGER);
    hand_in("e/later", "plain 44 A ABEE\n");
    await_scores("e", GRADES " 33=1 44=2");
}

static void expect_outputs_left_alone_without_records(void)
{
    grade_exam();
    shell("rm -r state done/quiz/e/.records");
    hand_in("e/late", "plain 33 A AEEE\n");
    const char *log = run_once(1);
    expect_contains(log, "can't grade quiz/e: ");
    expect_contains(log, "no record");
    expect_scores("e", GRADES);
}

TEST(grades_that_no_record_accounts_for_stay_until_the_gradebook_is_moved_away)
{
    expect_outputs_left_alone_without_records();
    expect_contains(run_graderd(1, "rebuild", "-c", CONFIG).err, "no record");
    expect_scores("e", GRADES);
    shell("mv " GRADEBOOK " saved.csv");
    run_once(0);
    expect_scores("e", "33=");
}

TEST(a_file_whose_record_is_still_staged_is_not_taken_for_a_loss)
{
    grade_exam();
    shell("rm " LEDGER "; mv $(grep -l corrections done/quiz/e/.records/*) staged");
    expect_contains(run_graderd(1, "rebuild", "-c", CONFIG).err, "no record of corrections");
    shell("mv staged done/quiz/e/.records/.staged");
    run_graderd(0, "rebuild", "-c", CONFIG);
    expect_scores("e", "11=4 22=2");
}

TEST(an_empty_done_and_a_lost_ledger_leave_the_outputs_alone_until_done_is_back)
{
    grade_exam();
    shell("rm -r state; mv done unmounted; mkdir done");
    run_once(0);
    expect_contains(run_graderd(1, "rebuild", "-c", CONFIG).err, "no record");
    expect_scores("e", GRADES);
    shell("rm -r done; mv unmounted done");
    hand_in("e/late", "plain 33 A AEEE\n");
    run_once(0);
    expect_scores("e", GRADES " 33=1");
}

TEST(an_empty_done_erases_nothing_from_the_ledger)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/scan", "plain 904417 A ABCD\n");
    run_once(0);
    shell("mv done unmounted; mkdir done; rm -r outbox");
    struct process once = process_start(GRADERD_COMMAND("watch", "-c", CONFIG, "--once"), "");
    assert_in_range(process_end(&once).status, 0, 1);
    assert_string_equal(files_holding("904417", LEDGER), LEDGER "\n");
    shell("rm -r done; mv unmounted done");
    run_once(0);
    expect_scores("e", "904417=");
}

TEST(rebuild_reads_no_scan_again)
{
    grade_exam();
    const char *gradebook = read_file(GRADEBOOK);
    write_file("done/quiz/e/pile", "plain 99 A EEEE\n");
    shell("rm -r state " GRADEBOOK);
    rebuild();
    assert_string_equal(read_file(GRADEBOOK), gradebook);
}

TEST(rebuild_takes_one_folder_and_works_beside_the_daemon)
{
    grade_exam();
    daemon_start("-c", CONFIG);
    write_file("outbox/quiz/e/report.html", "overwritten");
    run_graderd(0, "rebuild", ".", "-c", CONFIG, "quiz/e");
    expect_contains(read_file("outbox/quiz/e/report.html"), "<html");
    hand_in("e/late", "plain 33 A AEEE\n");
    await_scores("e", GRADES " 33=1");
}

TEST(a_backup_of_done_failed_and_the_config_restores_every_grade)
{
    write_config(QUIZ_QUEUE ANSWER_QUEUE);
    write_file("tests/01.in", VOTE_FOR_D);
    drop("inbox/hw/7/01.out", "D\n");
    hand_in("roster.csv", ROSTER "33,Student 33\n");
    hand_in("e/layout.json", "form odd\n");
    hand_in("e/exam.ini", "hand_back = full\n");
    hand_in("e/key.csv", "ABCD\n");
    hand_in("e/pile", "odd 11 A ABCD\nodd 22 A ABEE\nodd 33 A ABCE\n");
    hand_in("e/menu", "soup\n");
    correct("e", "22,adjust,0.5\n");
    run_once(1);
    forget("quiz/e", "--student", "33");
    expect_scores("e", "11=4 22=2.5 =?");
    const char *tables = "cat outbox/hw/gradebook.csv outbox/quiz/e/*.csv";
    const char *before = shell(tables);

    shell("tar cf backup.tar done failed tests " CONFIG);
    shell("rm -r inbox outbox done failed state tests " CONFIG);
    shell("tar xf backup.tar");
    rebuild();
    assert_string_equal(shell(tables), before);
    assert_string_equal(list_files("outbox/quiz/e/students"), "11.html, 11.pdf, 22.html, 22.pdf");
    hand_in("e/late", "odd 44 A ABEE\n");
    run_once(0);
    expect_scores("e", "11=4 22=2.5 44=2? =?");
}

TEST(a_layout_stays_in_force_when_state_is_lost)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/layout.json", "form odd\n");
    run_once(0);
    shell("rm -r state");
    hand_in("e/scan", "odd 11 A ABCD\n");
    run_once(0);
    expect_file("outbox/quiz/e/scan.out", "ABCD by layout\n");
    assert_true(exists("state/layouts/quiz/e/.layout"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(each_graded_file_and_each_new_reading_gets_a_record),
        system_test(the_ledger_has_format_2_and_a_rollback_journal),
        system_test(the_grader_is_a_program_beside_the_daemon),
        system_test(a_missing_ledger_is_filled_from_the_records),
        system_test(an_empty_ledger_is_filled_from_the_records),
        system_test(an_old_ledger_is_brought_up_to_date),
        system_test(a_damaged_ledger_is_set_aside_and_replaced),
        system_test(a_ledger_that_is_cut_short_is_replaced),
        system_test(
            a_ledger_that_is_lost_under_a_running_daemon_is_noticed_before_the_next_regrade),
        system_test(grades_that_no_record_accounts_for_stay_until_the_gradebook_is_moved_away),
        system_test(a_file_whose_record_is_still_staged_is_not_taken_for_a_loss),
        system_test(an_empty_done_and_a_lost_ledger_leave_the_outputs_alone_until_done_is_back),
        system_test(an_empty_done_erases_nothing_from_the_ledger),
        system_test(rebuild_reads_no_scan_again),
        system_test(rebuild_takes_one_folder_and_works_beside_the_daemon),
        system_test(a_backup_of_done_failed_and_the_config_restores_every_grade),
        system_test(a_layout_stays_in_force_when_state_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
