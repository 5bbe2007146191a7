#include "lib/records/document.h"

#include "harness/check.h"
#include "lib/text.h"

#include <string.h>

/* `names` are separated by "|". */
static void expect_named(const char *names, enum document_kind kind, const char *version)
{
    while (*names != '\0') {
        char name[64] = "";
        size_t length = strcspn(names, "|");
        memcpy(name, names, length);
        struct document_name told = document_named(name);
        if (told.kind != kind || !text_equal(told.version, version)) {
            fail_with("%s is of kind %d and version \"%s\"", name, told.kind, told.version);
        }
        names += length + (names[length] == '|');
    }
}

TEST(case_and_copy_suffixes_make_no_difference)
{
    expect_named(
        "key.csv|KEY.TXT|keys.csv|key.tsv|key.xlsx|key (1).csv|key(12).csv|key - Copy.csv|"
        "key - Copy (2).csv|key copy 2.csv|key 2.csv|key (1)~2.csv|key.csv.csv|key.csv.txt",
        DOCUMENT_TYPED_KEY, "");
    expect_named("key.jpg|Key (copy).PDF", DOCUMENT_SCANNED_KEY, "");
    expect_named("roster.csv|Roster (3).xlsx", DOCUMENT_ROSTER, "");
    expect_named("corrections(1).csv", DOCUMENT_CORRECTIONS, "");
    expect_named("exam.ini|exam~2.ini|exam.ini.txt", DOCUMENT_SETTINGS, "");
    expect_named("layout.json|LAYOUT.pdf|template (1).json", DOCUMENT_LAYOUT, "");
}

TEST(a_keys_name_may_say_which_version_it_covers)
{
    expect_named("key-B.csv|key_b.csv|key B.txt|key - B (1).csv", DOCUMENT_TYPED_KEY, "B");
    expect_named("key-2.pdf|key_2~3.png", DOCUMENT_SCANNED_KEY, "2");
}

TEST(a_name_that_only_resembles_those_is_a_sheets)
{
    expect_named("key|keyboard.jpg|key-lime-pie.jpg|keyB.csv|keys.jpg|monkey.csv|key-.csv|exam.pdf|"
                 "roster.jpg|template.pdf|key-2024.pdf|layout 2024.pdf|(1).csv|.|key.csv.out",
                 DOCUMENT_SHEETS, "");
}

TEST(grey_values_are_told_from_typed_answers)
{
    assert_true(document_holds_grey_values("\n2\r\n0 255 255 255 255\r\n"));
    assert_false(document_holds_grey_values("1\n2\n3\n"));
    assert_false(document_holds_grey_values("1,A\n2,B\n"));
    assert_false(document_holds_grey_values("4\n1 2 3 4 5 A\n"));
    assert_false(document_holds_grey_values(""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(case_and_copy_suffixes_make_no_difference),
        cmocka_unit_test(a_keys_name_may_say_which_version_it_covers),
        cmocka_unit_test(a_name_that_only_resembles_those_is_a_sheets),
        cmocka_unit_test(grey_values_are_told_from_typed_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
