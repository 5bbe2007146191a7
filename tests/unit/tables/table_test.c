#include "lib/tables/table.h"

#include "harness/check.h"
#include "lib/tables/header.h"

#include <iconv.h>
#include <stdio.h>
#include <string.h>

#define BYTES(text) text, sizeof(text) - 1
#define EXPECT(text, grid) expect_grid(BYTES(text), grid)

static struct table table;
static struct arena arena;
static struct error fault;

static void load(const char *bytes, size_t length)
{
    arena_free(&arena);
    if (!table_read(bytes, length, &arena, &table, &fault)) {
        fail_msg("%s", fault.message);
    }
}

/* `grid` has "/" between cells and "//" between rows. */
static void expect_grid(const char *bytes, size_t length, const char *grid)
{
    load(bytes, length);
    char found[512] = "";
    for (size_t row = 0; row < table.row_count; row++) {
        for (size_t column = 0; column < table.rows[row].count; column++) {
            size_t used = strlen(found);
            snprintf(found + used, sizeof found - used, "%s%s%s", used > 0 ? "/" : "",
                     row > 0 && column == 0 ? "/" : "", table_cell(&table, row, column));
        }
    }
    assert_string_equal(found, grid);
}

static void expect_refusal(const char *bytes, size_t length, const char *words)
{
    arena_free(&arena);
    assert_false(table_read(bytes, length, &arena, &table, &fault));
    expect_contains(fault.message, words);
}

static void expect_in_encoding(const char *encoding, const char *text, const char *grid)
{
    char bytes[512];
    char *next = (char *)text;
    size_t length = strlen(text);
    char *end = bytes;
    size_t room = sizeof bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &next, &length, &end, &room), 0);
    iconv_close(converter);
    expect_grid(bytes, sizeof bytes - room, grid);
}

TEST(any_separator_and_line_end_gives_the_same_grid)
{
    EXPECT("1,A\n2,B\n", "1/A//2/B");
    EXPECT("1;A\r\n2;B\r\n\x1A", "1/A//2/B");
    EXPECT("1\tA\r2\tB", "1/A//2/B");
    EXPECT("1 | A\n2 | B", "1/A//2/B");
    EXPECT("\n,,,\n1, A,,\n \n2,\t\"B\",,\n", "1/A//2/B");
    EXPECT("\xEF\xBB\xBFsep=;\r\n1,2;A\r\n", "1,2/A");
    EXPECT("\"sep=;\"\n1;A", "1/A");
    EXPECT("", "");
}

TEST(decimal_commas_and_alternatives_do_not_separate)
{
    EXPECT("1;A;0,5\n2;B|D;1,5", "1/A/0,5//2/B|D/1,5");
    EXPECT("1|A|0,5\n2|B|1,5", "1/A/0,5//2/B/1,5");
    EXPECT("1,A|C\n2,B|D|E", "1/A|C//2/B|D|E");
    EXPECT("7|Seven, Student\n8|Eight, Student", "7/Seven, Student//8/Eight, Student");
    EXPECT("Biology; spring\n1,\"a;b\"\n2,\"c;d\"", "Biology; spring//1/a;b//2/c;d");
    EXPECT("1,2\n3,4", "1/2//3/4");
}

TEST(a_single_column_stays_one)
{
    EXPECT("B|D\nA|C\nE", "B|D//A|C//E");
    EXPECT("A\nA,C\nB\nD", "A//A,C//B//D");
}

TEST(cells_lose_what_cannot_be_seen_and_what_guards_them)
{
    EXPECT("\u00A0a\u200Bb\u00A0,c\u202Fd,\"e\nf\"", "ab/c d/e f");
    EXPECT("=\"007\",\"=\"\"008\"\"\",'009,'t Hof,=1+1", "007/008/009/'t Hof/=1+1");
    EXPECT("1,the 5\" disk\n2,a \"b\" c", "1/the 5\" disk//2/a \"b\" c");
}

TEST(every_encoding_becomes_utf8)
{
    const char *const encodings[] = {"UTF-8",    "UTF-16", "UTF-16LE",
                                     "UTF-16BE", "UTF-32", "WINDOWS-1252"};
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        expect_in_encoding(encodings[i], "7;Élève’s\r\n8;Schüler\r\n", "7/Élève’s//8/Schüler");
    }
    assert_string_equal(table.source.guessed_encoding, "WINDOWS-1252");
    expect_in_encoding("UTF-16LE", "7,学生一𠮷\n8,学生二", "7/学生一𠮷//8/学生二");
    expect_in_encoding("WINDOWS-1251", "7;Студент первый\n8;Студент второй",
                       "7/Студент первый//8/Студент второй");
}

TEST(other_formats_are_named)
{
    expect_refusal(BYTES("PK\3\4\24\0"), "ZIP");
    expect_refusal(BYTES("\xD0\xCF\x11\xE0\xA1\xB1"), ".xls ");
    expect_refusal(BYTES("{\\rtf1\\ansi"), "RTF");
    expect_refusal(BYTES("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"), "binary");
}

TEST(an_unclosed_quote_swallows_no_rows)
{
    expect_refusal(BYTES("1,a\n\n2,\"b\n3,c\n"), "cell B3, on line 3");
    expect_refusal(BYTES("1,\"a\n2,\"b\"\n3,c\n"), "cell B1, on line 1");
}

TEST(cells_are_named_as_a_spreadsheet_shows_them)
{
    load(BYTES("sep=,\r\n\"a\r\nb\",c\r\n\r\nd,e\r\n"));
    assert_int_equal(table.rows[1].line, 5);
    assert_string_equal(table_cell_name(&table, 1, 1).text, "cell B3");
    assert_string_equal(table_cell_name(&table, 0, 26).text, "cell AA1");
    assert_string_equal(table_cell_name(&table, 0, TABLE_COLUMN_LIMIT - 1).text, "cell XFD1");
}

TEST(too_many_columns_are_refused)
{
    static char text[TABLE_COLUMN_LIMIT + 1];
    memset(text, ',', sizeof text);
    text[TABLE_COLUMN_LIMIT - 1] = 'x';
    load(text, TABLE_COLUMN_LIMIT);
    assert_int_equal(table.column_count, TABLE_COLUMN_LIMIT);
    expect_refusal(text, sizeof text, "16384 columns");
}

TEST(the_header_is_found_below_a_title)
{
    const char *const question[] = {"question number", "q", NULL};
    const char *const answer[] = {"answer", "key", NULL};
    load(BYTES("Key\nANSWER:,Question_Number,key\nA,1,A"));
    assert_int_equal(header_find_row(&table, (const char *const *[]){question, answer, NULL}), 1);
    size_t column = 0;
    assert_true(header_find_column(&table, 1, question, &column, &fault));
    assert_int_equal(column, 1);
    assert_false(header_find_column(&table, 1, answer, &column, &fault));
    expect_contains(fault.message, "cell C2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_separator_and_line_end_gives_the_same_grid),
        cmocka_unit_test(decimal_commas_and_alternatives_do_not_separate),
        cmocka_unit_test(a_single_column_stays_one),
        cmocka_unit_test(cells_lose_what_cannot_be_seen_and_what_guards_them),
        cmocka_unit_test(every_encoding_becomes_utf8),
        cmocka_unit_test(other_formats_are_named),
        cmocka_unit_test(an_unclosed_quote_swallows_no_rows),
        cmocka_unit_test(cells_are_named_as_a_spreadsheet_shows_them),
        cmocka_unit_test(too_many_columns_are_refused),
        cmocka_unit_test(the_header_is_found_below_a_title),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
