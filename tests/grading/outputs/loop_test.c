/* The whole round: scans in, a doubt settled in a browser, corrections in, and a new grade out. */
#include "browser.h"

#include "grading/exams/school.h"
#include "lib/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SIMULATOR[] = BUILD_DIR "/omr-simulate";

#define INBOX "inbox/omr/midterm/"
#define OUTBOX "outbox/omr/midterm/"

static long score_of(const char *student)
{
    const char *row = strstr(formatted(" %s", scores_in(OUTBOX)), formatted(" %s=", student));
    assert_non_null(row);
    return strtol(strchr(row, '=') + 1, NULL, 10);
}

static void grade_what_was_dropped(void)
{
    run_graderd(0, "watch", "--once", ".");
    browser_open(OUTBOX "report.html");
}

/* The first doubt about a mark, and what the key says of it, as the page has them. */
#define DATA "JSON.parse(document.getElementById('data').textContent)"
#define SHEET DATA ".review.sheets.find((sheet) => sheet.doubts.length > 0)"
#define DOUBT SHEET ".doubts[0]"
#define ANSWER DATA ".versions[0].items.find(({id}) => id === " DOUBT ".id).answer"

TEST(a_doubt_settled_by_keyboard_changes_the_grade)
{
    make_folders_for(INBOX "key.csv");
    /* With this seed, a student fills two boxes of one question. */
    process_run(0,
                (const char *const[]){SIMULATOR, "class", "13", INBOX, "--students", "2",
                                      "--questions", "100", "--dpi", "150", NULL},
                "");
    grade_what_was_dropped();
    const char *student = browser_value(SHEET ".student");
    const char *answer = browser_value(ANSWER);
    bool was_right = text_equal(browser_value(DOUBT ".marked"), answer);
    long before = score_of(student);
    long cases =
        strtol(browser_value("document.getElementById('queue').children.length"), NULL, 10);

    for (long i = 0; i < cases && !text_starts_with(browser_text("#case h3"), "Question"); i++) {
        browser_press("ArrowRight", PLAIN);
    }
    WAIT_UNTIL(
        text_equal(browser_value("document.querySelector('.crop').naturalWidth > 0"), "true"));
    browser_photograph("loop");
    browser_type(was_right ? "-" : answer);
    browser_press("s", CONTROL);
    drop(INBOX "corrections.csv", browser_download("corrections.csv"));

    grade_what_was_dropped();
    assert_int_equal(score_of(student), before + (was_right ? -1 : 1));
    assert_string_equal(browser_value("document.getElementById('queue').children.length"),
                        formatted("%ld", cases - 1));
}

static int end_sitting(void **state)
{
    browser_close();
    return scratch_leave(state);
}

int main(void)
{
    if (!browser_is_installed()) {
        puts("skipped: chromium isn't on the PATH");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_doubt_settled_by_keyboard_changes_the_grade,
                                        scratch_enter, end_sitting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
