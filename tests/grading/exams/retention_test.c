#include "exams/exams.h"

#include "harness/harness.h"
#include "lib/memory.h"

/* In a queue that doesn't grade, or that the config no longer has. */
static bool marks_exam(const char *name)
{
    static int serial;
    struct config config = {
        .folders = {[FOLDER_OUTBOX] = (char *)"outbox", (char *)"done", (char *)"failed"}};
    const char *folder = formatted("old/%d", ++serial);
    write_file(formatted("done/%s/%s", folder, name), "");
    return !EXAM_HOOKS.may_expire(&config, folder);
}

TEST(an_exams_own_files_and_their_copies_mark_it)
{
    static const char *const NAMES[] = {
        "key.csv",       "KEY.PDF",     "key-b.csv",     "key~2.csv",
        "key.csv.out",   "keys.csv",    "roster.csv",    "Roster (1).csv",
        "roster(1).csv", "layout.json", "template.json", "corrections.csv",
        "exam.ini",      "exam~2.ini",  "gradebook.csv", ".records/0000000100000001"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (!marks_exam(NAMES[i])) {
            fail_with("%s marks an exam", NAMES[i]);
        }
    }
}

TEST(a_name_that_only_resembles_those_does_not)
{
    static const char *const NAMES[] = {"a",        "key",         "keyboard.txt", "monkey.csv",
                                        "exam.pdf", "example.ini", "rosters.csv",  "scan.pdf"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (marks_exam(NAMES[i])) {
            fail_with("%s marks no exam", NAMES[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_exams_own_files_and_their_copies_mark_it),
        scratch_test(a_name_that_only_resembles_those_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
