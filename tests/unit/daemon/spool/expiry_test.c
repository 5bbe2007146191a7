#include "spool/expiry.h"

#include "harness/check.h"
#include "lib/memory.h"

TEST(an_exams_own_files_and_their_copies_mark_it)
{
    static const char *const NAMES[] = {
        "key.csv",       "KEY.PDF",         "key-b.csv",      "key~2.csv",     "key.csv.out",
        "keys.csv",      "roster.csv",      "Roster (1).csv", "roster(1).csv", "layout.json",
        "template.json", "corrections.csv", "exam.ini",       "exam~2.ini",    "gradebook.csv"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (!expiry_marks_exam(NAMES[i])) {
            fail_with("%s marks an exam", NAMES[i]);
        }
    }
}

TEST(a_name_that_only_resembles_those_does_not)
{
    static const char *const NAMES[] = {"",         "key",         "keyboard.txt", "monkey.csv",
                                        "exam.pdf", "example.ini", "rosters.csv",  "scan.pdf"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (expiry_marks_exam(NAMES[i])) {
            fail_with("%s marks no exam", NAMES[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exams_own_files_and_their_copies_mark_it),
        cmocka_unit_test(a_name_that_only_resembles_those_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
