/* What records make of the ledger, and the ledger of the outbox. */
#include "base/file.h"
#include "grading/erasing/plan.h"
#include "lib/text.h"
#include "posting.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROSTER "student,name\n101,Student 01\n102,Student 02\n"

static void run_sql(const char *sql)
{
    sqlite3 *database = NULL;
    make_folders_for("state/" GRADER_LEDGER);
    assert_int_equal(sqlite3_open("state/" GRADER_LEDGER, &database), SQLITE_OK);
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
    run_sql("PRAGMA user_version = 3");
    expect_contains(run_graderd(1, "rebuild", ".").err,
                    "has format 3, and this graderd knows only format 2");
    assert_false(exists("state/damaged"));
}

/* As release 0.1 wrote them. */
static void write_parcel(const char *name, const char *path, bool is_reread, const char *json)
{
    make_folders_for("state/parcels/");
    int fd = open(formatted("state/parcels/%s", name), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const char *const fields[] = {"graderd parcel 1\nomr",
                                  path,
                                  strrchr(path, '/') + 1,
                                  "0",
                                  "7",
                                  "7",
                                  "1",
                                  is_reread ? "1" : "0",
                                  "",
                                  "json",
                                  formatted("%zu", strlen(json)),
                                  json,
                                  ""};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        assert_true(file_write(fd, fields[i], strlen(fields[i]) + 1));
    }
    file_close(&fd);
}

TEST(a_parcel_that_outlives_its_entering_is_not_entered_again)
{
    run_sql(read_file(SOURCE_DIR "/tests/grading/ledger/version1.sql"));
    write_parcel("1", "omr/quiz/pile.pdf", false, scan_json(sheet_json(1, "999", "AB")));
    write_parcel("5", "omr/quiz/a.jpg", false, scan_json(sheet_json(1, "103", "AB")));
    write_parcel("6", "omr/quiz/a.jpg", true, scan_json(sheet_json(1, "104", "AB")));
    assert_int_equal(link("state/parcels/5", "kept"), 0);
    grade();
    make_folders_for("state/parcels/");
    assert_int_equal(rename("kept", "state/parcels/5"), 0);
    grade();
    assert_string_equal(columns_of("omr/quiz", STUDENT), "101; 102; 104; ");
    assert_false(exists("state/parcels"));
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

TEST(a_damaged_record_holds_its_exam_back_unless_the_ledger_has_it)
{
    const char *known = post_sheet("omr/quiz/a.jpg", "101", "AB");
    grade();
    assert_int_equal(truncate(known, 40), 0);
    run_graderd(0, "rebuild", ".");
    assert_int_equal(unlink("state/" GRADER_LEDGER), 0);
    const char *unknown = post_sheet("omr/quiz/b.jpg", "102", "AB");
    assert_int_equal(truncate(unknown, 40), 0);
    expect_contains(run_graderd(1, "rebuild", ".").err, formatted("%s: it is damaged", unknown));
    assert_int_equal(unlink(unknown), 0);
    run_graderd(0, "rebuild", ".");
    assert_string_equal(columns_of("omr/quiz", STUDENT), "101");
}

TEST(a_row_that_has_changed_on_the_disk_has_the_ledger_made_again)
{
    post("omr/quiz/key.csv", "1,A\n2,B\n");
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    grade();
    run_sql(
        "UPDATE records SET body = CAST(replace(hex(body), '42', '43') AS BLOB) WHERE kind = 1");
    post_sheet("omr/quiz/b.jpg", "102", "AC");
    run_graderd(0, "watch", ".", "--once");
    assert_string_equal(list_files("state/damaged"), GRADER_LEDGER);
    assert_string_equal(columns_of("omr/quiz", STUDENT, SCORE), "101 2; 102 1");
}

TEST(a_change_of_parser_cannot_move_a_grade)
{
    /* No parser would read these bytes as the key that is on record. */
    const char *path = post("omr/quiz/key.csv", "1,A\n2,B\n");
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    struct stat status;
    int fd = open(path, O_WRONLY | O_CLOEXEC);
    assert_true(fstat(fd, &status) == 0 && pwrite(fd, "1,C\n2,C\n", 8, status.st_size - 10) == 8);
    file_close(&fd);
    write_file("done/omr/quiz/key.csv", "1,C\n2,C\n");
    run_graderd(0, "rebuild", ".");
    assert_string_equal(columns_of("omr/quiz", SCORE), "2");
}

TEST(a_retry_replaces_the_row_of_its_failure)
{
    post_as((struct posting){.path = "omr/quiz/a.jpg", .reason = "torn"}, "");
    grade();
    expect_contains(columns_of("omr/quiz", REVIEW), "torn");
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    grade();
    assert_string_equal(columns_of("omr/quiz", STUDENT, SOURCE), "101 a.jpg");
}

TEST(the_key_that_arrived_last_wins_though_another_was_read_again_since)
{
    post_sheet("omr/quiz/a.jpg", "101", "AB");
    post_as((struct posting){.path = "omr/quiz/key.csv", .arrival = 2}, "1,A\n2,B\n");
    post_as((struct posting){.path = "omr/quiz/key.jpg", .arrival = 1},
            scan_json(sheet_json(1, "", "CC")));
    post_as((struct posting){.path = "omr/quiz/key.jpg", .is_reread = true},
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
    assert_string_equal(
        list_files("outbox/omr/quiz/students"),
        "%2E%2E%2F103.html, %2E%2E%2F103.pdf, 101.html, 101.pdf, 102.html, 102.pdf");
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
                      " INSERT INTO records SELECT 'omr/other', n, n, 0, n, 1, x'', 0, x'' FROM up",
                      OTHER_FILES));
    struct error error;
    struct ledger ledger;
    const char *const roots[] = {"inbox", "outbox", "done", "failed", "state"};
    assert_true(ledger_open(&ledger, roots, &error));
    size_t steps = 0;
    sqlite3_progress_handler(ledger.database, 1, count_step, &steps);
    struct arena planned = {0};
    struct erasure_plan plan = {"omr/quiz", "101", .files = {.roots = roots, .arena = &planned}};
    erasure_plan_make(&plan, &ledger); /* which loads the exam, too */
    assert_true(database_end(&ledger, &error) && plan.sheet_count == 1);
    assert_in_range(steps, 1, OTHER_FILES);
    buffer_free(&plan.kept);
    arena_free(&planned);
    ledger_close(&ledger);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_version_1_ledger_is_still_graded),
        scratch_test(a_later_format_is_refused),
        scratch_test(a_parcel_that_outlives_its_entering_is_not_entered_again),
        scratch_test(a_damaged_parcel_is_set_aside_and_stops_nothing),
        scratch_test(a_damaged_record_holds_its_exam_back_unless_the_ledger_has_it),
        scratch_test(a_row_that_has_changed_on_the_disk_has_the_ledger_made_again),
        scratch_test(a_change_of_parser_cannot_move_a_grade),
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
