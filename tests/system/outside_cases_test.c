/* Cases that others wrote, kept outside the repository as PLUGIN/NAME.in and PLUGIN/NAME.ans. */
#include "harness/harness.h"

#include "lib/text.h"

#include <glob.h>
#include <string.h>

#define CASES SHARED_DATA "/text/"

enum {
    CASE_COUNT = 88
};

/* Drops every case below `prefix` in the inbox, and compares the answers. */
static void check_cases(const char *prefix)
{
    glob_t cases;
    assert_int_equal(glob(CASES "*/*.in", 0, NULL, &cases), 0);
    assert_true(cases.gl_pathc >= CASE_COUNT);
    daemon_start(".");
    for (char **path = cases.gl_pathv; *path != NULL; path++) {
        drop(formatted("inbox/%s%s", prefix, *path + strlen(CASES)), read_file(*path));
    }
    for (char **path = cases.gl_pathv; *path != NULL; path++) {
        int stem = (int)(strlen(*path) - strlen(".in"));
        const char *expected = read_file(formatted("%.*s.ans", stem, *path));
        const char *answer =
            wait_for_file(formatted("outbox/%s%s.out", prefix, *path + strlen(CASES)));
        if (!text_equal(answer, expected)) {
            fail_with("%s gave:\n%sinstead of:\n%s", *path, answer, expected);
        }
    }
    globfree(&cases);
}

TEST(every_case_gives_its_answer_in_its_queue)
{
    check_cases("");
}

TEST(every_case_gives_its_answer_outside_any_queue)
{
    check_cases("unsorted/");
}

int main(void)
{
    if (!exists(CASES)) {
        print_message("skipped: there is no %s\n", CASES);
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        system_test(every_case_gives_its_answer_in_its_queue),
        system_test(every_case_gives_its_answer_outside_any_queue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
