#include "expect.h"
#include "forms.h"
#include "random.h"

#include <graderd/sheets.h>

#include <stdlib.h>
#include <string.h>

#define ROW_A "0 255 255 255 255\n"

/* The fast path needs some bytes after a row, so this puts the row in its reach. */
static void expect_row_refused(const char *row, const char *error)
{
    char input[256];
    snprintf(input, sizeof input, "4\n" ROW_A "%s\n" ROW_A ROW_A "0\n", row);
    expect_bad_input("omr", input, error);
}

/* The caller frees the host. */
static struct fake_host *solve_with_sheets(struct graderd_bytes input, graderd_status *status)
{
    struct fake_host *host = fake_host_create(input.data, input.length);
    host->wants_sheets = true;
    *status = plugin_solve("omr", host);
    return host;
}

/* What stands before, between and after the numbers of a row, and their least width. */
struct row_style {
    const char *before;
    const char *between;
    const char *after;
    int width;
};

static const struct row_style row_styles[] = {
    {"", " ", "\n", 0},     {"", " ", "\r\n", 0},  {"", ",", "\n", 0},
    {"", ";", "\r", 0},     {"", "\t", "\n", 0},   {"", ", ", "\n", 0},
    {";", ",", ",\n", 0},   {"", " ", " \n\n", 0}, {"\"", "\",\"", "\"\r\n", 0},
    {"", " ", "  \r\n", 5}, {"", " ", "\n", 12},
};

/* Writes a row, and returns its answer. */
static char write_random_row(uint64_t *seed, FILE *stream, const struct row_style *style)
{
    char answer = '*';
    size_t filled = 0;
    fputs(style->before, stream);
    for (size_t box = 0; box < 5; box++) {
        size_t grey = random_below(seed, 128) + (random_below(seed, 4) > 0 ? 128 : 0);
        fprintf(stream, "%*zu%s", style->width, grey, box < 4 ? style->between : style->after);
        if (grey < 128) {
            answer = "ABCDE*"[filled++ == 0 ? box : 5];
        }
    }
    return answer;
}

/* Writes a file of sheets, and its answer as a string. The caller frees the file. */
static char *make_random_file(uint64_t *seed, size_t sheets, size_t most_rows, char *answer)
{
    char *input = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&input, &length);
    assert_non_null(stream);
    for (size_t sheet = 0; sheet < sheets; sheet++) {
        const struct row_style *style = &row_styles[random_below(seed, COUNT(row_styles))];
        size_t rows = 1 + random_below(seed, most_rows);
        fprintf(stream, "%zu\n", rows);
        for (size_t row = 0; row < rows; row++) {
            *answer++ = write_random_row(seed, stream, style);
            *answer++ = '\n';
        }
    }
    *answer = '\0';
    fputs("0\n", stream);
    assert_int_equal(fclose(stream), 0);
    return input;
}

TEST(random_sheets_follow_the_127_rule)
{
    static char answer[200 * 1000 * 2 + 1];
    uint64_t seed = 3;
    char *input = make_random_file(&seed, 200, 1000, answer);
    expect_answer("omr", input, answer);
    free(input);
}

/* UTF-16 never takes the fast path. Damage makes rows that it must leave to the slow one. */
TEST(the_fast_path_and_the_slow_one_agree_on_damaged_files)
{
    uint64_t seed = 4;
    size_t accepted = 0;
    for (size_t round = 0; round < 3000; round++) {
        char answer[2 * 8 * 2 + 1];
        char *input = make_random_file(&seed, 2, 8, answer);
        for (size_t damage = random_below(&seed, 3); damage > 0; damage--) {
            input[random_below(&seed, strlen(input) - 1)] =
                random_pick(&seed, "0259 ,;\t\r\n\f./:\"");
        }
        struct graderd_bytes wide = form_apply(&(struct form){.encoding = "UTF-16LE"}, input);

        graderd_status fast_status = 0;
        graderd_status slow_status = 0;
        struct fake_host *fast = solve_with_sheets(bytes_of(input), &fast_status);
        struct fake_host *slow = solve_with_sheets(wide, &slow_status);
        assert_string_equal(fast->errors.text, slow->errors.text);
        assert_string_equal(fast->answer.text, slow->answer.text);
        assert_string_equal(fast->sheets.text, slow->sheets.text);
        assert_int_equal(fast_status, slow_status);
        accepted += fast_status == GRADERD_OK;

        fake_host_free(fast);
        fake_host_free(slow);
        form_free(wide);
        free(input);
    }
    assert_in_range(accepted, 1000, 2250);
}

TEST(sheets_are_reported_to_a_host_that_wants_them)
{
    assert_non_null(plugin_extension("omr", GRADERD_SHEETS));
    graderd_status status = 0;
    struct fake_host *host = solve_with_sheets(
        BYTES("2\n127 128 9 255 200\n130 140 150 160 170\n1\n255 0 255 255 255\n0\n"), &status);
    assert_int_equal(status, GRADERD_OK);
    assert_string_equal(host->sheets.text, "page 1\n"
                                           "q1 [AC] 127 128 9 255 200\n"
                                           "q2 [] 130 140 150 160 170\n"
                                           "page 2\n"
                                           "q1 [B] 255 0 255 255 255\n");
    fake_host_free(host);
}

TEST(numbers_may_have_leading_zeros)
{
    expect_answer("omr", "02\n0255 007 255 255 255\n255 255 000 255 255\n00\n", "B\nC\n");
}

TEST(a_grey_value_out_of_range_is_quoted)
{
    expect_row_refused("0 256 0 0 0", "3:3: expected a grey value (a whole number from 0 to 255), "
                                      "found \"256\"");
    expect_row_refused("0 1000 0 0 0", "found \"1000\"");
    expect_row_refused("0 0 0 0 -1", "found \"-1\"");
    expect_row_refused("18446744073709551616 0 0 0 0", "found \"18446744073709551616\"");
}

TEST(every_number_of_three_digits_is_read_or_refused)
{
    for (int grey = 0; grey < 1000; grey++) {
        /* Across the middle of a vector, and up to its end. */
        int indent = grey % 23;
        char input[128];
        snprintf(input, sizeof input, "3\n%*s9 9 9 9 %03d\n" ROW_A ROW_A "0\n", indent, "", grey);
        graderd_status status = 0;
        struct fake_host *host = solve_with_sheets(bytes_of(input), &status);
        char expected[32];
        snprintf(expected, sizeof expected, grey <= 255 ? "] 9 9 9 9 %d\n" : "found \"%d\"", grey);
        assert_non_null(strstr(grey <= 255 ? host->sheets.text : host->errors.text, expected));
        fake_host_free(host);
    }
}

TEST(a_fraction_is_quoted_whatever_its_decimal_mark)
{
    expect_row_refused("0 127.5 0 0 0", "found \"127.5\"");
    expect_row_refused("127,5;0;0;0", "found \"127,5\"");
    expect_row_refused("0;0;0;127,5", "found \"127,5\"");
    expect_row_refused("0,\"127,5\",0,0", "found \"127,5\"");
}

TEST(a_row_of_four_or_six_values_gives_its_count)
{
    expect_row_refused("1 2 3 4", "3:1: expected 5 grey values on this line, found 4");
    expect_row_refused("1 2 3 4 5 6", "3:1: expected 5 grey values on this line, found 6");
    expect_bad_input("omr", "2\n1 2 3 4\n1 2 3 4 5 6\n0\n", "2:1: expected 5 grey values");
}

TEST(too_few_rows_give_both_counts)
{
    expect_bad_input("omr", "3\n" ROW_A ROW_A "0\n",
                     "4:1: too few rows in sheet 1: its header on line 1 says 3, found 2");
    expect_bad_input("omr", "2\n" ROW_A "300\n" ROW_A, "says 2, found 1");
}

TEST(too_many_rows_give_both_counts)
{
    expect_bad_input("omr", "1\n" ROW_A "1\n" ROW_A ROW_A ROW_A "0\n",
                     "5:1: too many rows in sheet 2: its header on line 3 says 1, found 3");
}

TEST(rows_with_no_header_are_refused)
{
    expect_bad_input("omr", ROW_A, "1:1: expected the number of questions alone on this line");
}

TEST(a_sheet_that_ends_early_is_waited_for_however_large_its_header)
{
    expect_cut_off("omr", "2000000000000\n" ROW_A, "says 2000000000000, found 1");
    expect_cut_off("omr", "2\n" ROW_A "0 255", "it ends after 2 of the 5 values in row 2 of 2");
}

TEST(a_file_with_neither_closing_zero_nor_newline_looks_cut_off)
{
    expect_cut_off("omr", "1\n0 255 255 255 25", "2:17: the file looks cut off");
}

TEST(a_missing_closing_zero_is_a_warning)
{
    expect_outcome("omr", BYTES("1\n" ROW_A), "A\n", "3:1: there is no closing 0");
}

TEST(notes_after_the_closing_zero_are_a_warning)
{
    expect_outcome("omr", BYTES("1\n" ROW_A "0\n\n2 were absent\nRen\xE9"), "A\n",
                   "5:1: the text after the closing 0 was ignored");
    expect_outcome("omr", BYTES("1\n" ROW_A "0 (the end)\n"), "A\n", "3:3: the text after");
}

TEST(two_joined_files_are_refused_where_the_second_starts)
{
    expect_bad_input("omr", "1\n" ROW_A "0\n1\n" ROW_A "0\n", "4:1: expected nothing after");
    expect_bad_input("omr", "1\n" ROW_A "0\nClass B\n1\n" ROW_A "0\n", "another number on line 5");
    expect_bad_input("omr", "1\n" ROW_A "0\n\xEF\xBB\xBF\x31\n" ROW_A, "another number on line 4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_sheets_follow_the_127_rule),
        cmocka_unit_test(the_fast_path_and_the_slow_one_agree_on_damaged_files),
        cmocka_unit_test(sheets_are_reported_to_a_host_that_wants_them),
        cmocka_unit_test(numbers_may_have_leading_zeros),
        cmocka_unit_test(a_grey_value_out_of_range_is_quoted),
        cmocka_unit_test(every_number_of_three_digits_is_read_or_refused),
        cmocka_unit_test(a_fraction_is_quoted_whatever_its_decimal_mark),
        cmocka_unit_test(a_row_of_four_or_six_values_gives_its_count),
        cmocka_unit_test(too_few_rows_give_both_counts),
        cmocka_unit_test(too_many_rows_give_both_counts),
        cmocka_unit_test(rows_with_no_header_are_refused),
        cmocka_unit_test(a_sheet_that_ends_early_is_waited_for_however_large_its_header),
        cmocka_unit_test(a_file_with_neither_closing_zero_nor_newline_looks_cut_off),
        cmocka_unit_test(a_missing_closing_zero_is_a_warning),
        cmocka_unit_test(notes_after_the_closing_zero_are_a_warning),
        cmocka_unit_test(two_joined_files_are_refused_where_the_second_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
