/* Keys, rosters and corrections as office programs save them. examples/README.md lists them. */
#include "packing.h"

#include <string.h>

static void hand_in_example(const char *example, const char *path)
{
    make_folders_for(formatted("inbox/quiz/%s", path));
    shell(formatted("cp '" EXAMPLES "/%s' 'inbox/quiz/%s'", example, path));
}

static const char *result(const char *path)
{
    return read_file(formatted("outbox/quiz/%s", path));
}

TEST(each_programs_files_give_the_gradebook_that_csv_does)
{
    static const char *const FORMS[] = {".csv", ".ods", "-libreoffice.xlsx", "-openpyxl.xlsx"};
    static const char *const KINDS[] = {"key", "roster", "corrections"};
    write_config(QUIZ_QUEUE);
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++) {
        hand_in(formatted("%zu/pile", i), "plain 00417 A BACD\nplain 204137204137 A BBEE\n");
        for (size_t j = 0; j < sizeof KINDS / sizeof *KINDS; j++) {
            hand_in_example(formatted("%s%s", KINDS[j], FORMS[i]),
                            formatted("%zu/%s%s", i, KINDS[j], strrchr(FORMS[i], '.')));
        }
        run_once(0);
        expect_scores(formatted("%zu", i), "00417=2.5 204137204137=2");
        assert_string_equal(result(formatted("%zu/gradebook.csv", i)), result("0/gradebook.csv"));
    }
}

TEST(a_key_may_be_a_numbered_list_in_a_document)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/pile", "plain 11 A BACD\n");
    hand_in_example("key.docx", "e/Quiz 3 Answer Key.docx");
    run_once(0);
    expect_scores("e", "11=4");
}

TEST(the_sheet_that_is_the_key_is_used_and_named)
{
    write_config(QUIZ_QUEUE);
    hand_in_example("three-sheets.xlsx", "e/key.xlsx");
    run_once(0);
    expect_starts_with(result("e/key.xlsx.out"), "key: 2 questions");
    expect_contains(result("e/key.xlsx.out"), "only \"Answers\" is used");
}

TEST(what_cannot_be_read_is_named_with_what_to_do)
{
    write_config(QUIZ_QUEUE);
    hand_in_example("no-values.xlsx", "a/key.xlsx");
    hand_in("b/key.xls", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\n");
    hand_in("c/roster.csv", "%PDF-1.4\n");
    pack("inbox/quiz/d/key.xlsx", "", {"[Content_Types].xml", .zeros = 200 << 20});
    hand_in_example("roster.ods", "e/period 3.ods");
    run_once(1);
    expect_contains(result("a/key.xlsx.err"), "cell C2");
    expect_contains(result("b/key.xls.err"), "save it as .xlsx");
    expect_contains(result("c/roster.csv.err"), "this is a PDF");
    expect_contains(result("d/key.xlsx.err"), "Nothing has changed");
    expect_contains(result("e/period 3.ods.err"), "rename it to roster.ods");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(each_programs_files_give_the_gradebook_that_csv_does),
        system_test(a_key_may_be_a_numbered_list_in_a_document),
        system_test(the_sheet_that_is_the_key_is_used_and_named),
        system_test(what_cannot_be_read_is_named_with_what_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
