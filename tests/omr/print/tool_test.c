/* `graderd omr sheet`, in a scratch folder. */
#include "tools/tools.h"

#include "layout/file.h"
#include "print/lettering.h"
#include "tools/output.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN(...) run((const char *[]){"sheet", __VA_ARGS__, NULL})

static struct arena arena;
static struct error error;
static char folder[] = "/tmp/graderd-sheet-XXXXXX";

static int run(const char **words)
{
    int count = 0;
    while (words[count] != NULL) {
        count++;
    }
    return tool_sheet(count, (char **)words);
}

static void put(const char *path, const char *text)
{
    struct graderd_bytes contents = {(const unsigned char *)text, strlen(text)};
    assert_true(output_write(path, contents, &error));
}

static struct graderd_bytes get(const char *path)
{
    struct graderd_bytes contents;
    assert_true(input_read(path, 1 << 20, &arena, &contents, &error));
    return contents;
}

static bool holds(const char *path, const char *text)
{
    struct graderd_bytes contents = get(path);
    return memmem(contents.data, contents.length, text, strlen(text)) != NULL;
}

TEST(the_layout_is_that_of_the_options_given)
{
    assert_int_equal(RUN("--questions", "7", "--options=3", "--digits", "2", "--versions", "1",
                         "--paper", "Letter", "-o", "sheet.pdf", "--layout", "layout.json"),
                     TOOL_DONE);
    assert_true(holds("sheet.pdf", "%PDF-"));
    const struct layout *layout = layout_parse(get("layout.json"), &arena, &error);
    assert_non_null(layout);
    assert_int_equal(layout_box_count(layout), 7 * 3 + 2 * 10);
    assert_int_equal(lroundf(layout->page.x), 216);
}

TEST(a_roster_gives_a_page_for_each_student)
{
    put("roster.csv", "Name;ID\nStudent 07;7\nStudent 08;8\nStudent 09;9\n");
    assert_int_equal(RUN("--questions", "1", "--roster", "roster.csv", "-o", "sheet.pdf"),
                     TOOL_DONE);
    assert_true(holds("sheet.pdf", "/Count 3"));
}

TEST(a_refusal_harms_no_file)
{
    put("roster.csv", "7,a\n7,b\n");
    put("sheet.pdf", "earlier");
    assert_int_equal(RUN("--questions", "1", "--roster", "roster.csv", "-o", "sheet.pdf"),
                     TOOL_REFUSED);
    assert_int_equal(RUN("--questions", "1", "--roster", "roster.csv", "-o", "./roster.csv"),
                     TOOL_MISUSED);
    assert_int_equal(RUN("--questions", "6o", "-o", "sheet.pdf"), TOOL_MISUSED);
    assert_int_equal(RUN("--questions", "1", "--title", "Two", "words", "-o", "sheet.pdf"),
                     TOOL_MISUSED);
    assert_true(holds("sheet.pdf", "earlier") && holds("roster.csv", "7,a\n7,b\n"));
}

TEST(a_character_that_no_font_has_is_noticed)
{
    assert_true(lettering_has_glyphs("Élève, Студент"));
    assert_false(lettering_has_glyphs("\U000E1000"));
}

static int enter_folder(void **state __attribute__((unused)))
{
    return mkdtemp(folder) != NULL ? chdir(folder) : -1;
}

/* Fails if a draft was left behind. */
static int remove_folder(void **state __attribute__((unused)))
{
    unlink("layout.json");
    unlink("roster.csv");
    unlink("sheet.pdf");
    return rmdir(folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_layout_is_that_of_the_options_given),
        cmocka_unit_test(a_roster_gives_a_page_for_each_student),
        cmocka_unit_test(a_refusal_harms_no_file),
        cmocka_unit_test(a_character_that_no_font_has_is_noticed),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
