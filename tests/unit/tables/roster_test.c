#include "lib/tables/roster.h"

#include "harness/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct roster roster;
static struct arena arena;
static struct error fault;

static void load(const char *text)
{
    arena_free(&arena);
    if (!roster_read(text, strlen(text), &arena, &roster, &fault)) {
        fail_msg("%s", fault.message);
    }
}

static void expect(const char *text, const char *students)
{
    load(text);
    char found[256] = "";
    for (size_t i = 0; i < roster.count; i++) {
        size_t used = strlen(found);
        snprintf(found + used, sizeof found - used, "%s=%s;", roster.students[i].number,
                 roster.students[i].name);
    }
    assert_string_equal(found, students);
}

static void expect_refusal(const char *text, const char *words)
{
    arena_free(&arena);
    assert_false(roster_read(text, strlen(text), &arena, &roster, &fault));
    expect_contains(fault.message, words);
}

TEST(any_usual_arrangement_gives_the_same_students)
{
    const char *const files[] = {
        "student,name\n007,Student 07\n8,Student 08",
        "Biology 101\nSpring,2026\n\nNAME;Room;student_id\nStudent 07;4;007\nStudent 08;5;8",
        "#,Last Name,Student #,First Name\n1,07,007,Student\n2,08,8,Student",
        "ID,Student\n007,Student 07\nID,Student\n8,Student 08\nTotal,2",
        "Name;Vorname;Matrikelnummer\n07;Student;007\n08;Student;8",
        "007,Student 07\n8,Student 08",
        "BIO101\nStudent 07,a@example.org,007\nStudent 08,b@example.org,8",
        "Oppilas,Tunnus\nStudent 07,007\nStudent 08,8",
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        expect(files[i], "007=Student 07;8=Student 08;");
    }
    expect("006,Pupil,Six\n007,Pupil,Last", "006=Pupil Six;007=Pupil Last;");
    expect("| ID | Name |\n|---|---|\n| 007 | Student 07 |\n```", "007=Student 07;");
    expect("007\n8\n", "007=;8=;");
}

TEST(a_canvas_export_gives_only_real_students_by_their_sis_number)
{
    expect("Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12)\n"
           ",,,,,Manual Posting\n"
           "    Points Possible,,,,,10.00\n"
           "\"07, Student\",51,00123,s07,Biology,9.00\n"
           "\"Student, Test\",52,,3f2a,Biology,\n",
           "00123=07, Student;");
    assert_int_equal(roster.header_row, 0);
    assert_string_equal(table_cell(&roster.table, roster.students[0].row, 1), "51");
    expect("Student,ID,SIS User ID\nStudent 07,51,\nTest Student,52,", "51=Student 07;");
}

TEST(a_moodle_export_gives_its_id_numbers)
{
    expect("\"First name\",\"Last name\",\"ID number\",Institution,\"Email address\"\n"
           "Student,07,s123,,a@example.org\n",
           "s123=Student 07;");
}

TEST(a_spreadsheets_formatting_is_undone)
{
    expect("ID;Name\n123.0\n124,00\n1,234,567\n2 345\n=\"007\"\n12E45",
           "123=;124=;1234567=;2345=;007=;12E45=;");
}

TEST(what_is_ambiguous_is_an_error_that_names_the_cell)
{
    expect_refusal("Name,ID\na,s7\n\nb,S7", "cell B4 repeats the student number S7 of cell B2");
    expect_refusal("Name,ID\na,1.23E+09", "cell B2 (\"1.23E+09\") has lost digits");
    expect_refusal("Name;ID\na;1,23457E+11", "cell B2");
    expect_refusal("Name,ID\na,123.000", "cell B2");
    expect_refusal("Name,ID\na,12.5", "cell B2");
    expect_refusal("Name,ID\na,#REF!", "cell B2");
    expect_refusal("Name,ID\nSeven, Student,7", "put quotes");
    expect_refusal("ID,Name\n7,a\nEnd", "cell A3");
    expect_refusal("ID,Name\n", "no students");
    expect_refusal("", "no students");
}

TEST(a_row_with_no_number_or_a_repeated_student_fails_nothing)
{
    expect("Name,ID\na,7\nb,", "7=a;");
    expect("ID,Name\n7,a\n-,b", "7=a;");
    expect("ID,Name,Section\n7,a,1\n8,b,1\n7,a,2", "7=a;8=b;");
    expect("OrgDefinedId,Last Name,First Name\n#7,07,Student", "7=Student 07;");
}

TEST(a_choice_of_column_that_only_sheets_can_settle_is_noted)
{
    const char *const files[] = {"Student ID,ID number\n1,2", "1,a,123\n2,b,456",
                                 "No.,Name,Code\n1,a,123\n2,b,456"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        load(files[i]);
        assert_non_null(roster.ambiguity);
    }
    load("Name,ID\na,7");
    assert_null(roster.ambiguity);
}

TEST(a_prefix_is_ignored_where_only_one_student_has_the_digits)
{
    load("ID\ns204137\na5001\nb5001");
    assert_string_equal(roster_find(&roster, "204137")->number, "s204137");
    assert_null(roster_find(&roster, "5001"));
    assert_null(roster_find(&roster, "t204137"));
}

TEST(leading_zeros_are_ignored_when_nothing_else_matches)
{
    load("00123\n45\n007\n7\ns9");
    assert_string_equal(roster_find(&roster, "123")->number, "00123");
    assert_string_equal(roster_find(&roster, "0045")->number, "45");
    assert_string_equal(roster_find(&roster, "7")->number, "7");
    assert_string_equal(roster_find(&roster, "007")->number, "007");
    assert_string_equal(roster_find(&roster, "S9")->number, "s9");
    assert_null(roster_find(&roster, "07"));
    assert_null(roster_find(&roster, "1230"));
    assert_null(roster_find(&roster, ""));
}

TEST(two_hundred_thousand_students_are_read)
{
    const int count = 200000;
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    for (int i = count; i > 0; i--) {
        fprintf(stream, "=\"%07d\",Student %d\n", i, i);
    }
    fclose(stream);
    load(text);
    free(text);
    assert_int_equal(roster.count, count);
    assert_string_equal(roster_find(&roster, "1234")->name, "Student 1234");
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_usual_arrangement_gives_the_same_students),
        cmocka_unit_test(a_canvas_export_gives_only_real_students_by_their_sis_number),
        cmocka_unit_test(a_moodle_export_gives_its_id_numbers),
        cmocka_unit_test(a_spreadsheets_formatting_is_undone),
        cmocka_unit_test(what_is_ambiguous_is_an_error_that_names_the_cell),
        cmocka_unit_test(a_row_with_no_number_or_a_repeated_student_fails_nothing),
        cmocka_unit_test(a_choice_of_column_that_only_sheets_can_settle_is_noted),
        cmocka_unit_test(a_prefix_is_ignored_where_only_one_student_has_the_digits),
        cmocka_unit_test(leading_zeros_are_ignored_when_nothing_else_matches),
        cmocka_unit_test(two_hundred_thousand_students_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
