#include "base/litter.h"

#include "harness/check.h"

static void expect_all(bool litter, const char *const names[])
{
    for (; *names != NULL; names++) {
        if (litter_matches(*names) != litter) {
            fail_with("\"%s\" is %s", *names, litter ? "litter" : "work");
        }
    }
}

#define expect_litter(...) expect_all(true, (const char *const[]){__VA_ARGS__, NULL})
#define expect_work(...) expect_all(false, (const char *const[]){__VA_ARGS__, NULL})

TEST(a_file_in_transit_is_left_alone)
{
    expect_litter("x.part", "x.partial", "x.filepart", "x.crdownload", "x.download", "x.crswap",
                  "x.tmp", "x.temp", "x.pd~", ".x.UMDqF6", "~syncthing~x");
}

TEST(what_desktops_and_filesystems_leave_about_is_left_alone)
{
    expect_litter("._x", ".DS_Store", "Thumbs.db", "ehthumbs.db", "desktop.ini", "~$key.xlsx",
                  "Icon\r", "x.pdf:Zone.Identifier", "__MACOSX", "$RECYCLE.BIN", "lost+found",
                  "@eaDir", "System Volume Information", ".", "..");
}

TEST(the_case_of_a_name_makes_no_difference)
{
    expect_litter("SCAN.TMP", "THUMBS.DB", "Desktop.ini");
}

TEST(a_name_that_only_resembles_litter_is_work)
{
    expect_work("part", "tmp", "x.part.pdf", "x.tmpl", "counterpart", "scan~2.pdf", "scan~2", "~x",
                "Icon", "my Thumbs.db", "exam.ini", "$x");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_in_transit_is_left_alone),
        cmocka_unit_test(what_desktops_and_filesystems_leave_about_is_left_alone),
        cmocka_unit_test(the_case_of_a_name_makes_no_difference),
        cmocka_unit_test(a_name_that_only_resembles_litter_is_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
