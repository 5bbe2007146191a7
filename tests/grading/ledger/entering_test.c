/* What parcels make of the ledger, and the ledger of the outbox. */
#include "parcels.h"

#include "grading/ledger/database.h"
#include "grading/ledger/erasure.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROSTER "student,name\n101,Student 01\n102,Student 02\n"

static void run_sql(const char *sql)
{
    sqlite3 *database = NULL;
    make_folders_for("state/" LEDGER_NAME);
    assert_int_equal(sqlite3_open("state/" LEDGER_NAME, &database), SQLITE_OK);
    assert_int_equal(sqlite3_exec(database, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(database);
}

TEST(a_version_1_ledger_is_still_graded)
{
    run_sql(read_file(SOURCE_DIR "/tests/grading/ledger/version1.sql"));
    grade();
    assert_string_equal(
        columns_of("omr/quiz", STUDENT, NAME, SCORE, SOURCE),
        "101 Student 01 2 pile.pdf#1; 102 Student 02 1.5 pile.pdf#2;    pile.pdf#3");
}

TEST(a_later_format_is_refused)
{
    struct error error;
    run_sql("PRAGMA user_version = 2");
    assert_null(ledger_open("state", &error));
    expect_contains(error.message, "has format 2, and this graderd knows only format 1");
}

TEST(a_parcel_that_outlives_its_entering_is_not_entered_again)
{
    const char *parcel = post_sheet("omr/quiz/a.jpg", "101", "AB");
    assert_int_equal(link(parcel, "kept"), 0);
    post_as((struct parcel_label){.path = "omr/quiz/a.jpg", .is_reread = true},
            scan_json(sheet_json(1, "102", "AB")));
    grade();
    assert_int_equal(rename("kept", parcel), 0);
    grade();
    assert_string_equal(columns_of("omr/quiz", STUDENT), "102");
    assert_string_equal(list_files("state/parcels"), "");
}

TEST(a_damaged_parcel_is_set_aside_and_stops_nothing)
{
    write_file("state/parcels/0", "graderd parcel 1\nomr");
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    post("omr/quiz/b.jpg", formatted("{\"sheets\": [%s,", sheet_json(1, "102", "AB")));
    grade();
    assert_string_equal(list_files("state/damaged"), "0");
    assert_string_equal(columns_of("omr/quiz", STUDENT, SOURCE), "101 a.jpg;  b.jpg");
    expect_contains(columns_of("omr/quiz", REVIEW), "damaged");
}

TEST(a_retry_replaces_the_row_of_its_failure)
{
    post_as((struct parcel_label){.path = "omr/quiz/a.jpg", .reason = "torn"}, "");
    grade();
    expect_contains(columns_of("omr/quiz", REVIEW), "torn");
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    grade();
    assert_string_equal(columns_of("omr/quiz", STUDENT, SOURCE), "101 a.jpg");
}

TEST(the_key_that_arrived_last_wins_though_another_was_read_again_since)
{
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    post_as((struct parcel_label){.path = "omr/quiz/key.csv", .arrival.seen = 2}, "1,A\n2,B\n");
    post_as((struct parcel_label){.path = "omr/quiz/key.jpg", .arrival.seen = 1},
            scan_json(sheet_json(1, "", "CC")));
    post_as((struct parcel_label){.path = "omr/quiz/key.jpg", .is_reread = true},
            scan_json(sheet_json(1, "", "DD")));
    grade();
    assert_string_equal(columns_of("omr/quiz", SCORE), "2");
}

TEST(corrections_can_name_a_file_whatever_bytes_its_name_has)
{
    post("omr/quiz/key.csv", "1,A\n");
    post_sheet("omr/quiz/caf\xE9.jpg", "101", "B");
    post_sheet("omr/quiz/ 9\xE2\x80\xAF"
               "AM.jpg",
               "102", "C");
    post("omr/quiz/corrections.csv", "source,question,answer\ncaf\\xe9.jpg,1,A\n9 AM.jpg,1,A\n");
    grade();
    assert_string_equal(columns_of("omr/quiz", SCORE, SOURCE), "1 caf\\xe9.jpg; 1 9 AM.jpg");
}

TEST(a_sub_folder_joins_the_exam_above_with_its_corrections_until_it_has_a_key)
{
    post("omr/key.csv", "1,D\n");
    post("omr/roster.csv", ROSTER);
    post_sheet("omr/quiz/late/a.jpg", "101", "B");
    post("omr/quiz/late/corrections.csv", "source,question,answer\na.jpg,1,A\n");
    post_sheet("omr/quiz-2/a.jpg", "102", "B");
    grade();
    assert_string_equal(columns_of("omr/quiz/late", NAME, SCORE), "Student 01 ; Student 02 ");

    post("omr/quiz/key.csv", "1,A\n");
    grade();
    assert_string_equal(columns_of("omr/quiz", SCORE, SOURCE), "1 late/a.jpg;  ");
    assert_string_equal(list_files("outbox/omr/quiz/late"), "a.jpg.1.jpg, a.jpg.json");

    post("omr/quiz/late/key.csv", "1,A,5\n");
    grade();
    assert_string_equal(columns_of("omr/quiz", SOURCE), "; ");
    assert_string_equal(columns_of("omr/quiz/late", SCORE, SOURCE), "5 a.jpg;  ");
}

TEST(only_a_sheet_that_is_surely_the_students_is_handed_back)
{
    post("omr/quiz/key.csv", "1,A\n");
    post("omr/quiz/roster.csv", ROSTER "../103,Student 03\n");
    post("omr/quiz/exam.ini", "hand_back = marks\n");
    post_sheet("omr/quiz/a.jpg", "101", "A");
    post_sheet("omr/quiz/b.jpg", "102", "A");
    post_sheet("omr/quiz/c.jpg", "../103", "A");
    post_sheet("omr/quiz/d.jpg", "999", "A");
    grade();
    assert_string_equal(list_files("outbox/omr/quiz/students"),
                        "%2E%2E%2F103.html, 101.html, 102.html");
    struct stat before;
    struct stat after;
    assert_int_equal(stat("outbox/omr/quiz/students/101.html", &before), 0);

    post_sheet("omr/quiz/rival.jpg", "102", "B");
    grade();
    assert_false(exists("outbox/omr/quiz/students/102.html"));
    assert_int_equal(stat("outbox/omr/quiz/students/101.html", &after), 0);
    assert_int_equal(before.st_ino, after.st_ino);

    post("omr/quiz/exam~2.ini", "hand_back = none\n");
    grade();
    assert_false(exists("outbox/omr/quiz/students"));
}

TEST(what_a_crash_left_staged_is_removed_and_no_link_is_written_through)
{
    write_file("precious", "mine");
    write_file("outbox/omr/quiz/.graderd-grades-canvas.csv", "half");
    write_file("outbox/omr/quiz/students/.graderd-grades-7.html", "half");
    assert_int_equal(symlink("../../../precious", "outbox/omr/quiz/gradebook.csv"), 0);
    assert_int_equal(symlink("../../../precious", "outbox/omr/quiz/.graderd-grades-report.html"),
                     0);
    post("omr/quiz/key.csv", "1,A\n");
    grade();
    assert_string_equal(list_files("outbox/omr/quiz"),
                        "gradebook.csv, gradebook.xlsx, report.html");
    assert_string_equal(read_file("precious"), "mine");
}

static int count_step(void *steps)
{
    ++*(size_t *)steps;
    return 0;
}

TEST(the_work_on_one_exam_does_not_grow_with_the_rest_of_its_queue)
{
    enum {
        OTHER_FILES = 10000
    };
    post_sheet("omr/quiz/a.jpg", "101", "A");
    grade();
    run_sql(formatted("WITH RECURSIVE up(n) AS (SELECT 1 UNION SELECT n + 1 FROM up WHERE n < %d)"
                      " INSERT INTO entries SELECT NULL, 'omr/other', n, n, 0, 1, 1, 1, 0, NULL"
                      " FROM up",
                      OTHER_FILES));
    struct error error;
    struct ledger *ledger = ledger_open("state", &error);
    size_t steps = 0;
    sqlite3_progress_handler(ledger->database, 1, count_step, &steps);
    struct erasure erasure = {.folder = "omr/quiz", .student = "101"};
    assert_true(erasure_plan(&erasure, ledger, &error)); /* which loads the exam, too */
    assert_in_range(steps, 1, OTHER_FILES);
    erasure_free(&erasure);
    ledger_close(ledger);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_version_1_ledger_is_still_graded),
        scratch_test(a_later_format_is_refused),
        scratch_test(a_parcel_that_outlives_its_entering_is_not_entered_again),
        scratch_test(a_damaged_parcel_is_set_aside_and_stops_nothing),
        scratch_test(a_retry_replaces_the_row_of_its_failure),
        scratch_test(the_key_that_arrived_last_wins_though_another_was_read_again_since),
        scratch_test(corrections_can_name_a_file_whatever_bytes_its_name_has),
        scratch_test(a_sub_folder_joins_the_exam_above_with_its_corrections_until_it_has_a_key),
        scratch_test(only_a_sheet_that_is_surely_the_students_is_handed_back),
        scratch_test(what_a_crash_left_staged_is_removed_and_no_link_is_written_through),
        scratch_test(the_work_on_one_exam_does_not_grow_with_the_rest_of_its_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
