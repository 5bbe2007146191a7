/* What the grader makes of scans whose fields, marks or number take some telling. */
#include "exams/school.h"
#include "simulated.h"

#include <string.h>

#define INBOX "inbox/omr/e/"
#define KEY "1,A\n2,B\n3,C\n4,D\n5,A\n6,B\n7,C\n8,D\n"
#define CLASS "student,name\n204137,First\n318774,Second\n"

static void expect_grades(const char *scores)
{
    run_graderd(0, "watch", ".", "--once");
    assert_string_equal(scores_in("outbox/omr/e"), scores);
}

static struct scene sheet_of(struct form form, const char *student, const char *answers)
{
    struct scene scene = answered(form, answers);
    mark(&scene, "student", student);
    return scene;
}

static struct style numbered_style(void)
{
    struct style style = plain_form(10).style;
    style.digits = 6;
    return style;
}

TEST(two_sheets_in_one_picture_are_two_students_who_are_corrected_and_erased_apart)
{
    struct scene left = sheet_of(quiz_form(), "204137", "ABCD");
    struct scene right = sheet_of(quiz_form(), "318774", "A");
    write_file(INBOX "key.csv", KEY);
    save_bytes(INBOX "both.png", scene_encode_pair(&left, &right, lasting()));
    expect_grades("204137=8 318774=2");
    assert_string_equal(pages_of(parse_json(read_file("outbox/omr/e/both.png.json")), "sheets"),
                        "1 1");
    expect_contains(read_file("outbox/omr/e/gradebook.csv"), "both.png#1.2");
    write_file(INBOX "corrections.csv", "source,question,answer\nboth.png#1.2,q2,B\n");
    expect_grades("204137=8 318774=3");
    run_graderd(0, "forget", ".", "omr/e", "--student", "204137", "--yes");
    assert_string_equal(scores_in("outbox/omr/e"), "318774=3");
    assert_false(exists("outbox/omr/e/both.png.page-1.jpg"));
    assert_true(exists("outbox/omr/e/both.png.page-1.2.jpg"));
}

TEST(a_cancellation_is_doubted_unless_the_exam_allows_it)
{
    struct scene scene = sheet_of(quiz_form(), "204137", "ABCD");
    scene.hand.sign = SIGN_CROSS;
    struct choice *choice = response_find(&scene.response, "q2")->choices;
    choice->flaw = FLAW_CROSSED_OUT;
    choice->flawed_option = 3;
    write_file(INBOX "key.csv", KEY);
    save_scene(INBOX "scan.jpg", scene);
    expect_grades("204137=8?");
    write_file(INBOX "exam.ini", "cancelling = yes\n");
    expect_grades("204137=8");
}

TEST(a_file_that_is_named_after_a_student_stays_that_student_s)
{
    write_file(INBOX "key.csv", KEY);
    write_file(INBOX "roster.csv", CLASS);
    save_scene(INBOX "204137.jpg", sheet_of(quiz_form(), "318774", "ABCD"));
    save_scene(INBOX "318774.jpg", sheet_of(quiz_form(), "318774", "A"));
    expect_grades("204137=8? 318774=2");
    expect_contains(read_file("outbox/omr/e/gradebook.csv"), "and the sheet 318774");
}

TEST(a_sheet_with_a_spoilt_code_has_that_named_in_its_review)
{
    struct scene spoilt = answered(quiz_form(), "A");
    spoilt.has_spoilt_code = true;
    write_file(INBOX "key.csv", KEY);
    save_scene(INBOX "good.jpg", sheet_of(quiz_form(), "204137", "ABCD"));
    save_scene(INBOX "spoilt.jpg", spoilt);
    expect_grades("204137=8 spoilt=2?");
    expect_contains(read_file("outbox/omr/e/gradebook.csv"), "no QR code could be read");
}

TEST(a_lone_row_is_the_version_if_the_keys_bear_that_out)
{
    struct style style = numbered_style();
    style.versions = 3;
    style.has_example = true;
    for (int i = 0; i < 2; i++) {
        struct scene scene = sheet_of(form_foreign(style, lasting()), i == 0 ? "204137" : "318774",
                                      i == 0 ? "ABCD" : "E");
        mark(&scene, "version", i == 0 ? "A" : "B");
        save_scene(formatted(INBOX "scan-%d.jpg", i), scene);
    }
    write_file(INBOX "key-A.csv", KEY);
    write_file(INBOX "key-B.csv", "1,E\n2,E\n3,E\n4,E\n5,E\n6,E\n7,E\n8,A\n");
    expect_grades("204137=8 318774=7");
}

TEST(the_roster_tells_which_of_two_grids_is_the_number)
{
    struct form form = form_foreign(numbered_style(), lasting());
    struct layout *layout = (struct layout *)form.layout;
    struct block *second = (struct block *)&layout->blocks[layout->block_count++];
    *second = layout->blocks[0];
    second->origin.x += 85;
    second->names = (const char *const[]){"roll", "roll", "roll", "roll", "roll", "roll"};
    struct scene scene = sheet_of(form, "555123", "ABCD");
    mark(&scene, "roll", "318774");
    write_file(INBOX "key.csv", KEY);
    save_scene(INBOX "scan.jpg", scene);
    expect_grades("555123=8?");
    write_file(INBOX "roster.csv", CLASS);
    expect_grades("204137= 318774=8");
    write_file(INBOX "roster.csv", "student,name\n555123,Third\n");
    expect_grades("555123=8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(two_sheets_in_one_picture_are_two_students_who_are_corrected_and_erased_apart),
        scratch_test(a_cancellation_is_doubted_unless_the_exam_allows_it),
        scratch_test(a_file_that_is_named_after_a_student_stays_that_student_s),
        scratch_test(a_sheet_with_a_spoilt_code_has_that_named_in_its_review),
        scratch_test(a_lone_row_is_the_version_if_the_keys_bear_that_out),
        scratch_test(the_roster_tells_which_of_two_grids_is_the_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
