/* The gradebooks and the exports. */
#include "spreadsheet.h"
#include "written.h"

#include "base/file.h"
#include "lib/memory.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>

#define HEADER "student,name,version,score,max,percent,review,source"

static const char *workbook_rows(const char *sheet)
{
    struct error error;
    int fd = open_output("book.xlsx");
    assert_true(output_gradebook_xlsx(detailed_grades(), fd, ".", &error));
    file_close(&fd);
    assert_string_equal(list_files("."), "book.xlsx");
    return spreadsheet_rows("book.xlsx", sheet);
}

static void add_class(void)
{
    set_roster("student,name\n001,Student 01\n002,\"Student, \"\"02\"\"\"\n003,Étudiant 03\n");
    add_key("question,answer,points,penalty\n1,A,1.5,0\n2,B,1,0.25\n3,C,0.5,0\n");
    add_sheet("scan.pdf#1", "001", "", "A AB C");
    add_sheet("scan.pdf#2", "002", "", "- C? D");
    add_unread_page("scan.pdf#3", "no form");
}

TEST(the_gradebook_has_a_row_for_each_sheet_absentee_and_unread_page)
{
    add_class();
    assert_string_equal(
        written(output_gradebook_csv, "out"),
        HEADER ",q1,q2,q3\n"
               "001,Student 01,,2,3,66.67,,scan.pdf#1,A,AB,C\n"
               "002,\"Student, \"\"02\"\"\",,-0.25,3,-8.33,doubtful mark: q2,scan.pdf#2,,C,D\n"
               "003,Étudiant 03,,,3,,,,,,\n"
               ",,,,3,,not read: no form,scan.pdf#3,,,\n");
}

TEST(with_no_key_there_is_neither_a_score_nor_a_max)
{
    add_sheet("a.jpg", "7", "B", "A");
    assert_string_equal(written(output_gradebook_csv, "out"), HEADER ",q1\n7,,B,,,,,a.jpg,A\n");
}

TEST(text_never_becomes_a_formula)
{
    static const char *const CASES[][2] = {
        {"=1+1", "'=1+1"}, {"+x", "'+x"},          {"-x", "'-x"},
        {"@x", "'@x"},     {"\t=1", "\"'\t=1\""},  {" =1", "' =1"},
        {"a=b", "a=b"},    {"a\n=1", "\"a\n=1\""}, {"=\",=1", "\"'=\"\",=1\""}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        add_sheet(CASES[i][0], formatted("%zu", i), "", "A");
        expect_contains(written(output_gradebook_csv, "out"),
                        formatted("\n%zu,,,,,,,%s,A\n", i, CASES[i][1]));
    }
}

TEST(a_long_gradebook_is_written_whole)
{
    const char *name = repeated("x", 1000);
    const char *expected = HEADER ",q1\n";
    for (size_t i = 0; i < 100; i++) {
        add_sheet(name, formatted("%zu", i), "", "A");
        expected = formatted("%s%zu,,,,,,,%s,A\n", expected, i, name);
    }
    assert_string_equal(written(output_gradebook_csv, "out"), expected);
}

TEST(a_full_disk_is_reported_as_a_shortage)
{
    add_class();
    output_writer *writers[] = {output_gradebook_csv, output_canvas_csv, output_moodle_csv,
                                output_report};
    int fd = open_output("/dev/full");
    struct error error;
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        assert_false(writers[i](detailed_grades(), fd, &error));
        assert_true(error_is_shortage(&error));
    }
    assert_false(output_gradebook_xlsx(detailed_grades(), fd, ".", &error));
    assert_true(error_is_shortage(&error));
    file_close(&fd);
}

TEST(a_workbook_fails_if_its_temporary_files_do)
{
    for (size_t i = 0; i < 100; i++) {
        add_sheet("a", formatted("%zu", i), "", repeated("A ", 50));
    }
    const struct grades *grades = detailed_grades();
    int fd = open_output("book.xlsx");
    struct error error;

    /* There is room for the workbook, but not for its sheet before that is zipped. */
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, usual.rlim_max});
    bool is_written = output_gradebook_xlsx(grades, fd, ".", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    file_close(&fd);
    assert_false(is_written);
    assert_int_equal(error.code, EFBIG);
}

TEST(standings_tell_a_wrong_answer_from_none)
{
    const struct form_question tests[] = {{.id = "01"}, {.id = "02"}, {.id = "03"}};
    const struct form form = {tests, COUNT_OF(tests)};
    struct row row = {.sheet = &(struct sheet){.form = &form},
                      .student = "=me",
                      .name = "Student 01",
                      .marked = (const char *const[]){MARK_ACCEPTED, MARK_WRONG, ""},
                      .doubts = (bool[]){false, false, false},
                      .score = 1,
                      .max = 3};
    const struct grades standings = {&(struct exam){.tests = &form}, .rows = &row, .row_count = 1};
    struct error error;
    int fd = open_output("out");
    assert_true(output_standings_csv(&standings, fd, &error));
    file_close(&fd);
    assert_string_equal(read_file("out"), "student,name,score,max,percent,01,02,03\n"
                                          "'=me,Student 01,1,3,33.33,1,0,\n");
}

#define CANVAS_HEADER "Student,ID,SIS User ID,SIS Login ID,Section,"

TEST(exports_leave_a_score_empty_unless_it_is_settled)
{
    set_roster("ID,Name\n5,Zero\n4,Absent\n3,Rivals\n2,Doubt\n1,=Right\n");
    add_key("A");
    add_sheet("a", "1", "", "A");
    add_sheet("b", "2", "", "A?");
    add_sheet("c", "3", "", "A");
    add_sheet("d", "3", "", "B");
    add_sheet("e", "5", "", "B");
    add_sheet("f", "99", "", "A");
    assert_string_equal(written(output_canvas_csv, "out"),
                        CANVAS_HEADER "midterm\nPoints Possible,,,,,1\nZero,,5,,,0\nAbsent,,4,,,\n"
                                      "Rivals,,3,,,\nDoubt,,2,,,\n'=Right,,1,,,1\n");
    assert_string_equal(written(output_moodle_csv, "out"),
                        "ID number,Full name,midterm\n5,Zero,0\n4,Absent,\n3,Rivals,\n2,Doubt,\n"
                        "1,'=Right,1\n");
}

TEST(canvas_gets_its_own_columns_back)
{
    set_roster(CANVAS_HEADER "Quiz (12)\n    Points Possible,,,,,10\n"
                             "\"01, Student\",881,00123,s01,Lab 2,9\n");
    exam_details()->settings.title = "Week 3, part 1";
    add_key("AB");
    add_sheet("a", "123", "", "A B");
    assert_string_equal(written(output_canvas_csv, "out"),
                        CANVAS_HEADER "\"Week 3, part 1\"\nPoints Possible,,,,,2\n"
                                      "\"01, Student\",881,00123,s01,Lab 2,2\n");
}

TEST(moodle_gets_its_own_columns_back)
{
    set_roster("First name,Last name,ID number,Institution,Email address\n"
               "Student,01,00123,,s01@example.org\n");
    add_key("AB");
    add_sheet("a", "123", "", "A C");
    assert_string_equal(written(output_moodle_csv, "out"),
                        "ID number,Email address,Full name,midterm\n"
                        "00123,s01@example.org,Student 01,1\n");
}

TEST(the_workbook_has_the_gradebooks_values_with_numbers_of_students_as_text)
{
    add_class();
    add_sheet("=1+1", "003", "", "A B C");
    add_unread_page("</t>&\xff\x01\xEF\xBF\xBF", "odd");
    assert_string_equal(
        workbook_rows("Grades"),
        "student|name|version|score|max|percent|review|source|q1|q2|q3\n"
        "001|Student 01||<2>|<3>|<66.67>||scan.pdf#1|A|AB|C\n"
        "002|Student, \"02\"||<-0.25>|<3>|<-8.33>|doubtful mark: q2|scan.pdf#2||C|D\n"
        "003|Étudiant 03||<3>|<3>|<100>||=1+1|A|B|C\n"
        "||||<3>||not read: no form|scan.pdf#3|||\n"
        "||||<3>||not read: odd|</t>&\\xff\\x01\xEF\xBF\xBD|||\n");
}

TEST(the_workbook_has_item_statistics)
{
    add_class();
    expect_starts_with(workbook_rows("Questions"),
                       "version|question|key|difficulty|point-biserial|choices|blank|several|"
                       "warning\n"
                       "|q1|A (1.5 points)|<0.5>|<1>|A: 1, B: 0, C: 0, D: 0, E: 0|<1>|<0>|\n"
                       "|q2|B, penalty 0.25|<0>||A: 0, B: 0, C: 1, D: 0, E: 0|<0>|<1>|\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        output_test(the_gradebook_has_a_row_for_each_sheet_absentee_and_unread_page),
        output_test(with_no_key_there_is_neither_a_score_nor_a_max),
        output_test(text_never_becomes_a_formula),
        output_test(a_long_gradebook_is_written_whole),
        output_test(a_full_disk_is_reported_as_a_shortage),
        output_test(a_workbook_fails_if_its_temporary_files_do),
        output_test(standings_tell_a_wrong_answer_from_none),
        output_test(exports_leave_a_score_empty_unless_it_is_settled),
        output_test(canvas_gets_its_own_columns_back),
        output_test(moodle_gets_its_own_columns_back),
        output_test(the_workbook_has_the_gradebooks_values_with_numbers_of_students_as_text),
        output_test(the_workbook_has_item_statistics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
