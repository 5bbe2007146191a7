/* What the report and the students' pages hold, and what they leave out. */
#include "written.h"

#include "base/file.h"
#include "grading/outputs/report.h"

#include <string.h>

#define JPEG "\xFF\xD8\xFF"

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

/* The page's data alone, as its scripts mention every name. */
static const char *data_of(const char *page)
{
    const char *start = strstr(page, "id=\"data\">");
    assert_non_null(start);
    return formatted("%.*s", (int)strcspn(start, "<"), start);
}

TEST(no_text_can_end_the_data_or_open_a_tag)
{
    add_sheet("</script><!--<img src=x>\xff", "1", "", "A?");
    const char *page = written(output_report, "out");
    assert_null(strstr(page, "<img src=x>"));
    expect_contains(data_of(page), "\"\\u003c/script>\\u003c!--\\u003cimg src=x>\\ufffd\"");
}

TEST(only_jpeg_and_png_pictures_are_taken)
{
    add_sheet("a", "1", "", "A?");
    set_pictures(JPEG "a", 4);
    expect_contains(written(output_report, "out"), "\"data:image/jpeg;base64,/9j/YQ==\"");
    set_pictures("\x89PNG\r\n\x1A\n", 8);
    expect_contains(written(output_report, "out"), "\"data:image/png;base64,iVBORw0KGgo=\"");
    set_pictures("<svg/>", 6);
    assert_null(strstr(written(output_report, "out"), "data:image"));
}

TEST(pictures_beyond_the_limit_are_counted_and_left_out)
{
    add_sheet("a", "1", "", "A? A?");
    const char *picture = formatted(JPEG "%*s", CASES_PICTURE_BYTES / 2, "");
    set_pictures(picture, strlen(picture));
    const char *data = data_of(written(output_report, "out"));
    assert_int_equal(occurrences(data, "data:image"), 1);
    expect_contains(data, "\"picturesLeftOut\":2");
}

TEST(a_huge_class_gives_a_report_of_bounded_size)
{
    add_key("A");
    add_sheet("a", "1", "", "A?");
    struct grades grades = *detailed_grades();
    struct arena arena = {0};
    const struct row *model = grades.rows;
    grades.row_count = 100000;
    grades.rows = ARENA_NEW(&arena, struct row, grades.row_count);
    for (size_t i = 0; i < grades.row_count; i++) {
        grades.rows[i] = *model;
    }
    struct error error;
    int fd = open_output("out");
    assert_true(output_report(&grades, fd, &error));
    file_close(&fd);
    arena_free(&arena);
    const char *data = data_of(read_file("out"));
    assert_in_range(strlen(data), 1, 1 << 20);
    assert_int_equal(occurrences(data, "\"doubts\""), CASES_SHEET_LIMIT);
    expect_contains(data, "\"sheetCount\":100000");
}

TEST(a_student_gets_nothing_of_a_classmates)
{
    set_roster("student,name\n1001,Student 01\n1002,Student 02\n");
    add_key("AB");
    add_sheet("mine.jpg", "1001", "", "A C");
    add_sheet("theirs.jpg", "1002", "", "A B");
    add_sheet("rival.jpg", "1001", "", "D D");
    const char *page = handed_back("1001", HAND_BACK_FULL, "out");
    expect_contains(page, "Student 01");
    assert_null(strstr(page, "Student 02"));
    assert_null(strstr(page, "1002"));
    assert_null(strstr(page, "rival.jpg"));
}

TEST(a_page_of_marks_is_the_same_whichever_answers_were_right)
{
    add_sheet("a", "1", "", "A C");
    add_key("AB");
    const char *marks = handed_back("1", HAND_BACK_MARKS, "out");
    expect_contains(marks, "\"score\":1,");
    add_key("DC");
    assert_string_equal(handed_back("1", HAND_BACK_MARKS, "out"), marks);
    expect_contains(handed_back("1", HAND_BACK_FULL, "out"),
                    "\"marked\":\"A\",\"answer\":\"D\",\"outcome\":\"wrong\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        output_test(no_text_can_end_the_data_or_open_a_tag),
        output_test(only_jpeg_and_png_pictures_are_taken),
        output_test(pictures_beyond_the_limit_are_counted_and_left_out),
        output_test(a_huge_class_gives_a_report_of_bounded_size),
        output_test(a_student_gets_nothing_of_a_classmates),
        output_test(a_page_of_marks_is_the_same_whichever_answers_were_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
