/* A final, from its scans to the course's totals. */
#include "exams/school.h"
#include "simulator/papers.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define COURSE "inbox/omr/physics/"
#define OUT "outbox/omr/physics/"

enum {
    STUDENTS = 60, /* who sit it; one more is on the course's roster, and sits the make-up */
    PAGES = 6,
    FIRST_ESSAY = FINAL_CHOICES + 3,
    MOST = FINAL_CHOICES + 4 + (PAGES - 1) * FINAL_ESSAY_POINTS
};

static const char *line_of(const char *path, int student)
{
    const char *line = strstr(read_file(path), formatted("\n%d,", FINAL_FIRST_STUDENT + student));
    assert_non_null(line);
    return formatted("%.*s", (int)strcspn(line + 1, "\n"), line + 1);
}

static const char *cell_of(const char *line, int column)
{
    for (; column > 0; column--) {
        line = strchr(line, ',') + 1;
    }
    return formatted("%.*s", (int)strcspn(line, ","), line);
}

static void move_in(const char *name)
{
    make_folders_for(COURSE "final/x");
    assert_int_equal(rename(name, formatted(COURSE "final/%s", name)), 0);
}

/* Grey values, for a sheet whose first answers are A and the rest B. */
static const char *grey_sheet(int right, int count)
{
    return formatted("%d\n%s%s0\n", count, repeated("0 255 255 255 255\n", (size_t)right),
                     repeated("255 0 255 255 255\n", (size_t)(count - right)));
}

static int essay_points(int student, int question, int deduction)
{
    return question == FIRST_ESSAY
               ? FINAL_ESSAY_POINTS - (student % 2) * deduction - (student % 3 == 0)
               : (student * 3 + question) % (FINAL_ESSAY_POINTS + 1);
}

static void mark(const char *marker, int first, int end)
{
    const char *rows = "source,question,answer,marker,comment\n";
    for (int student = 0; student < STUDENTS; student++) {
        for (int question = first; question < end; question++) {
            static const char *const ITEMS[] = {"full", "units", "sign", "units+sign"};
            const char *answer = question == FIRST_ESSAY
                                     ? ITEMS[student % 2 + 2 * (student % 3 == 0)]
                                     : formatted("%d", essay_points(student, question, 0));
            rows = formatted("%s%d,%d,%s,%s,Seen\n", rows, FINAL_FIRST_STUDENT + student, question,
                             answer, marker);
        }
    }
    write_file(formatted(COURSE "final/corrections-%s.csv", marker), rows);
}

static void settle_pages(void)
{
    expect_contains(line_of(OUT "final/gradebook.csv", FINAL_LOSER), "page 4 is missing");
    const char *doubled =
        strstr(line_of(OUT "final/gradebook.csv", FINAL_DOUBLER), "page 3 is doubled: ");
    assert_non_null(doubled);
    expect_contains(read_file(OUT "final/report.html"), "\"sheetCount\":2,");
    doubled += strlen("page 3 is doubled: ");
    write_file(COURSE "final/corrections.csv",
               formatted("%.*s,ignore,yes\n", (int)strcspn(doubled, " "), doubled));
    move_in("lost.pdf");
    run_once(0);
    expect_contains(read_file(OUT "final/report.html"), "\"sheetCount\":0,");
    assert_int_equal(count_in(read_file(OUT "final/unmarked.csv"), ".written1.jpg"),
                     STUDENTS * (PAGES - 1));
}

static void set_up_course(void)
{
    write_file(COURSE "roster.csv", formatted("%s%d,Student 61,Evening\n", read_file("roster.csv"),
                                              FINAL_FIRST_STUDENT + STUDENTS));
    write_file(COURSE "course.ini",
               "[course]\ngrades = A 75, B 60, F 0\n[group quizzes]\nexams = quiz*\nweight = 40\n"
               "drop_lowest = 1\n[group final]\nexams = final\nweight = 60\n");
    for (int quiz = 1; quiz <= 3; quiz++) {
        write_file(formatted(COURSE "quiz%d/key.txt", quiz), "AAAA\n");
        for (int student = 0; student <= STUDENTS; student++) {
            if (student % 10 != quiz) {
                write_file(formatted(COURSE "quiz%d/%d.txt", quiz, FINAL_FIRST_STUDENT + student),
                           grey_sheet((student + quiz) % 5, 4));
            }
        }
    }
}

static double quiz_mean(int student)
{
    double sum = 0;
    double lowest = 100;
    for (int quiz = 1; quiz <= 3; quiz++) {
        double percent = student % 10 != quiz ? 25 * ((student + quiz) % 5) : 0;
        sum += percent;
        lowest = fmin(lowest, percent);
    }
    return (sum - lowest) / 2;
}

static void expect_totals(const int *bubbled, int deduction)
{
    expect_starts_with(read_file(OUT "totals.csv"),
                       "student,name,section,quiz1,quiz2,quiz3,final,percent,grade,review\n");
    for (int student = 0; student <= STUDENTS; student++) {
        int points = student < STUDENTS ? bubbled[student] : 0;
        for (int question = FIRST_ESSAY; question < FIRST_ESSAY + PAGES - 1; question++) {
            points += essay_points(student, question, deduction);
        }
        double total =
            0.4 * quiz_mean(student) + 0.6 * (student < STUDENTS ? 100.0 * points / MOST : 80);
        const char *line = line_of(OUT "totals.csv", student);
        assert_string_equal(cell_of(line, 2), 2 * student < STUDENTS ? "Morning" : "Evening");
        assert_true(fabs(strtod(cell_of(line, 7), NULL) - total) < 0.0051);
        assert_string_equal(cell_of(line, 8), total >= 75 ? "A" : total >= 60 ? "B" : "F");
        assert_string_equal(cell_of(line, 9), "");
    }
}

static ino_t inode_of(int student)
{
    struct stat status;
    assert_int_equal(
        stat(formatted(OUT "final/students/%d.pdf", FINAL_FIRST_STUDENT + student), &status), 0);
    return status.st_ino;
}

TEST(a_final_goes_from_shuffled_scans_to_the_terms_totals)
{
    int bubbled[STUDENTS] = {0};
    assert_true(final_save(&(struct final_plan){1, STUDENTS, PAGES, 100, true}, ".", bubbled));
    write_config("[queue omr]\nplugin = omr.so\n");
    set_up_course();
    move_in("key.csv");
    for (int i = 1; i <= FINAL_FILES; i++) {
        move_in(formatted("scans-%d.pdf", i));
        run_once(0);
    }
    settle_pages();

    write_file(COURSE "final/rubric.csv", "question,item,points,description\n23,full,0,All "
                                          "there\n23,units,-2,No units\n23,sign,-1,Wrong sign\n");
    mark("first", FIRST_ESSAY, FIRST_ESSAY + 2);
    run_once(0);
    expect_contains(line_of(OUT "totals.csv", 0), "final: unmarked: q25 q26 q27");
    expect_contains(read_file(OUT "final/canvas.csv"), "Student 01,,204101,,Morning,\n");
    mark("second", FIRST_ESSAY + 2, FIRST_ESSAY + PAGES - 1);
    write_file(COURSE "final/exam.ini", "hand_back = full\n");
    run_once(0);
    assert_false(exists(OUT "final/unmarked.csv"));
    assert_true(exists(OUT "final/hand-back.pdf"));
    assert_string_equal(cell_of(line_of(OUT "totals.csv", STUDENTS), 6), "missed");

    ino_t untouched = inode_of(0);
    ino_t touched = inode_of(1);
    write_file(COURSE "final/rubric.csv", "question,item,points,description\n23,full,0,All "
                                          "there\n23,units,-3,No units\n23,sign,-1,Wrong sign\n");
    write_file(COURSE "again/exam.ini", "counts_as = final\n");
    write_file(COURSE "again/key.txt", "AAAAA\n");
    write_file(formatted(COURSE "again/%d.txt", FINAL_FIRST_STUDENT + STUDENTS), grey_sheet(4, 5));
    run_once(0);
    expect_totals(bubbled, 3);
    assert_true(inode_of(0) == untouched && inode_of(1) != touched);
    expect_contains(read_file(OUT "canvas.csv"), "Section,quiz1,quiz2,quiz3,final,Term total\n");

    struct process forget = process_start(
        GRADERD_COMMAND("forget", "-c", CONFIG, "omr/physics", "--student", "204111", "--yes"), "");
    expect_contains(process_end(&forget).out, "erase  10 sheets");
    assert_false(exists(OUT "final/students/204111.pdf"));
    assert_null(strstr(read_file(OUT "totals.csv"), "204111"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_final_goes_from_shuffled_scans_to_the_terms_totals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
