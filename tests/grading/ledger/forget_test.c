/* graderd forget. */
#include "posting.h"

#include "base/file.h"
#include "base/tree.h"
#include "lib/memory.h"

#include <string.h>
#include <unistd.h>

#define GONE "70707070"
#define ROSTER "student;name\n101;Student, 01\n" GONE ";Student Gone\n"

struct hunt {
    const char *text;
    struct buffer found;
};

static bool look_in(const struct tree_item *item, void *context)
{
    struct hunt *hunt = context;
    struct buffer bytes = {0};
    struct error unused;
    const char *path = formatted("%s/%s", item->folder, item->name);
    if (S_ISREG(item->status->st_mode) && file_load(path, SIZE_MAX / 2, &bytes, &unused) &&
        memmem(buffer_text(&bytes), bytes.length, hunt->text, strlen(hunt->text)) != NULL) {
        buffer_append_item(&hunt->found, path);
    }
    buffer_free(&bytes);
    return true;
}

/* The files in the outbox and the state folder that hold `text`. */
static const char *traces_of(const char *text)
{
    struct hunt hunt = {.text = text};
    struct error error;
    assert_true(tree_walk(".", "outbox", look_in, &hunt, &error) &&
                tree_walk(".", "state", look_in, &hunt, &error));
    return scratch_keep(buffer_take(&hunt.found));
}

static const char *pile(void)
{
    return scan_json(formatted("%s,%s", sheet_json(1, GONE, "AB"), sheet_json(2, "101", "AC")));
}

static void hold_an_exam(void)
{
    post("omr/quiz/key.csv", "1,A\n2,B\n");
    post("omr/quiz/roster.csv", ROSTER);
    post("omr/quiz/exam.ini", "hand_back = full\n");
    post("omr/quiz/pile.pdf", pile());
    post_sheet("omr/quiz/misread.jpg", "555", "AB");
    post("omr/quiz/corrections.csv", "source,question,answer\n\n" GONE ",adjust,1\n"
                                     "101,adjust,0.5\nmisread.jpg,student," GONE "\n");
    grade();
}

TEST(without_yes_it_only_lists)
{
    hold_an_exam();
    const char *before = formatted("%s %s", list_files("outbox"), list_files("done"));
    expect_contains(run_graderd(0, "forget", ".", "omr/quiz").out, "done/omr/quiz/pile.pdf\n");
    expect_contains(run_graderd(0, "forget", ".", "omr/quiz", "--student", GONE).out,
                    "erase  2 sheets in the ledger");
    assert_string_equal(formatted("%s %s", list_files("outbox"), list_files("done")), before);
    expect_contains(traces_of(GONE), "state/ledger.sqlite");
}

TEST(an_exam_is_erased_under_a_running_daemon_and_its_neighbour_is_not)
{
    hold_an_exam();
    post_sheet("omr/quiz-2/a.jpg", "102", "A");
    write_file("state/layouts/omr/quiz/.layout", "{}");
    daemon_start(".");
    post_sheet("omr/quiz/late/unentered.jpg", GONE, "A");
    run_graderd(0, "forget", ".", "omr/quiz/", "--yes");
    wait_for_file("outbox/omr/quiz-2/gradebook.csv");
    assert_string_equal(list_visible_files("done"), "omr/quiz-2/a.jpg");
    assert_false(exists("outbox/omr/quiz") || exists("state/layouts/omr/quiz"));
    assert_string_equal(traces_of(GONE), "");
    assert_string_equal(traces_of("pile.pdf"), "");
    assert_string_equal(columns_of("omr/quiz-2", STUDENT), "102");
}

TEST(a_student_leaves_no_trace_but_in_the_shared_files_that_are_named)
{
    hold_an_exam();
    const char *out = run_graderd(0, "forget", ".", "omr/quiz", "--student", GONE, "--yes").out;
    expect_contains(out, "done/omr/quiz/pile.pdf, which has other sheets too");
    expect_contains(out, "done/omr/quiz/roster.csv, which has other rows too");
    expect_contains(out, "done/omr/quiz/corrections.csv, which has other rows too");
    assert_string_equal(traces_of(GONE), "");
    assert_string_equal(traces_of("Student Gone"), "");
    assert_string_equal(traces_of("pile.pdf#1"), "");
    assert_string_equal(traces_of("misread.jpg"), "");
    assert_false(exists("done/omr/quiz/misread.jpg"));
    assert_true(exists("outbox/omr/quiz/pile.pdf.2.jpg"));
    assert_string_equal(list_files("outbox/omr/quiz/students"), "101.html, 101.pdf");

    post_as((struct posting){.path = "omr/quiz/pile.pdf", .is_reread = true}, pile());
    grade();
    assert_string_equal(columns_of("omr/quiz", NAME, SCORE, SOURCE), "Student, 01 1.5 pile.pdf#2");
}

TEST(a_roster_that_other_exams_use_loses_the_student_only_in_this_one)
{
    post("omr/roster.csv", ROSTER);
    post_sheet("omr/quiz/a.jpg", "101", "A");
    post_sheet("omr/final/a.jpg", "101", "A");
    grade();
    expect_contains(run_graderd(0, "forget", ".", "omr/quiz", "--student", GONE, "--yes").out,
                    "done/omr/roster.csv and the ledger's copy");
    post("omr/exam.ini", "hand_back = none\n");
    grade();
    assert_string_equal(columns_of("omr/quiz", STUDENT), "101");
    assert_string_equal(columns_of("omr/final", STUDENT), "101; " GONE);
}

TEST(a_students_submissions_are_erased_from_the_standings)
{
    write_file(CONFIG, "[daemon]\nroot = .\n[queue vote]\nplugin = vote\ntests = tests\n");
    write_file("tests/01.in", VOTE_FOR_D);
    drop("inbox/vote/101/01.out", "D\n");
    drop("inbox/vote/" GONE "/01.txt", "R\n");
    run_graderd(0, "watch", "--once", "-c", CONFIG);
    assert_string_equal(columns_of("vote", 0, 2), "101 1; " GONE " 0");
    run_graderd(0, "forget", "-c", CONFIG, "vote", "--student", GONE, "--yes");
    assert_string_equal(columns_of("vote", 0, 2), "101 1");
    assert_string_equal(list_visible_files("done"), "vote/101/01.out");
    assert_string_equal(traces_of(GONE), "");
}

TEST(a_folder_must_be_plainly_named_and_no_link_leads_out)
{
    const char *const wrong[] = {"", ".", "/", "..", "omr/..", "../other", "/omr", "omr/", "omr//"};
    post_sheet("omr/quiz/a.jpg", "101", "A");
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        run_graderd(2, "forget", ".", wrong[i], "--yes");
    }
    run_graderd(2, "forget", ".", "omr/quiz", "--student", "", "--yes");
    expect_contains(run_graderd(1, "forget", ".", "omr/qui", "--yes").err, "nothing is kept of");
    assert_true(exists("done/omr/quiz/a.jpg"));

    write_file("other/quiz/precious", "");
    assert_int_equal(symlink("../../other", "done/omr/link"), 0);
    run_graderd(1, "forget", ".", "omr/link/quiz", "--yes");
    run_graderd(0, "forget", ".", "omr", "--yes");
    assert_string_equal(list_files("done"), "");
    assert_true(exists("other/quiz/precious"));
}

TEST(a_classmate_whose_file_has_a_like_name_keeps_their_corrections)
{
    post("omr/quiz/key.csv", "1,A\n");
    post_sheet("omr/quiz/1.jpg", GONE, "B");
    post_sheet("omr/quiz/01.jpg", "101", "B");
    post("omr/quiz/corrections.csv", "source,question,answer\n01.jpg,1,A\n1.jpg,1,A\n");
    run_graderd(0, "forget", ".", "omr/quiz", "--student", GONE, "--yes");
    assert_string_equal(columns_of("omr/quiz", STUDENT, SCORE), "101 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(without_yes_it_only_lists),
        system_test(an_exam_is_erased_under_a_running_daemon_and_its_neighbour_is_not),
        system_test(a_student_leaves_no_trace_but_in_the_shared_files_that_are_named),
        system_test(a_roster_that_other_exams_use_loses_the_student_only_in_this_one),
        system_test(a_students_submissions_are_erased_from_the_standings),
        system_test(a_folder_must_be_plainly_named_and_no_link_leads_out),
        system_test(a_classmate_whose_file_has_a_like_name_keeps_their_corrections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
