#include "school.h"

#include "base/json.h"
#include "lib/text.h"

#define INDIANA SHARED_DATA "/scans/indiana"
#define BATCH "plain 1001 A ABCD\nplain 1002 B DCBE\nplain 1009 A ABED\n"
#define CORRECTIONS "source,question,answer\n"

TEST(a_term_is_graded_from_the_first_scan_to_its_erasure)
{
    daemon_start_with_config(QUIZ_QUEUE);
    hand_in("final/roster.csv", "Student ID,Name\n1001,Student 01\n1002,Student 02\n"
                                "1003,Student 03\n1004,Student 04\n");
    hand_in("final/key-A.csv", "ABCD\n");
    hand_in("final/key-B.jpg", "plain 0 B DCBA\n");
    hand_in("final/batch.pdf", BATCH);
    await_scores("final", "1001=4 1002=3 1003= 1004= 1009=3?");

    /* The batch is scanned twice, and a wrong file comes with it. */
    hand_in("final/batch.pdf", BATCH);
    hand_in("final/menu.pdf", "soup\n");
    await_scores("final", "1001=4 1002=3 1003= 1004= 1009=3? =?");

    /* It is ignored, and a number that was bubbled wrongly is put right. */
    hand_in("final/corrections.csv", CORRECTIONS "menu.pdf,ignore,yes\nbatch.pdf#3,student,1003\n");
    await_scores("final", "1001=4 1002=3 1003=3 1004=");

    /* One version's key is fixed, an appeal is upheld, and the last student sits the exam. */
    hand_in("final/key-B.csv", "DCBE\n");
    await_scores("final", "1001=4 1002=4 1003=3 1004=");
    hand_in("final/corrections (1).csv", CORRECTIONS "1003,adjust,0.5\n");
    hand_in("final/late/sheet.jpg", "plain 1004 B DCEE\n");
    await_scores("final", "1001=4 1002=4 1003=3.5 1004=3");
    expect_contains(read_file("outbox/quiz/final/canvas.csv"), "3.5");

    hand_in("final/layout.json", "form plain\n");
    WAIT_UNTIL(!exists("outbox/quiz/final/late/sheet.jpg.html"));
    daemon_stop();
    run_once(0);
    expect_scores("final", "1001=4 1002=4 1003=3.5 1004=3");

    run_graderd(0, "forget", "-c", CONFIG, "quiz/final", "--yes");
    assert_string_equal(list_files("done"), "");
    assert_string_equal(list_files("failed"), "");
    assert_string_equal(list_files("outbox"), "");
    hand_in("final/sheet.jpg", "other 1001 A ABCD\n");
    run_once(0);
    expect_scores("final", "1001=");
}

static int count_agreements(const json_t *labels, const char *one, const char *other)
{
    int count = 0;
    json_t *answers = json_object_get(json_object_get(labels, one), "questions");
    const json_t *others = json_object_get(json_object_get(labels, other), "questions");
    for (void *at = json_object_iter(answers); at != NULL;
         at = json_object_iter_next(answers, at)) {
        const char *marks = json_string_value(json_object_iter_value(at));
        count +=
            *marks != '\0' && text_equal(marks, json_member_text(others, json_object_iter_key(at)));
    }
    return count;
}

static void copy_in(const char *scan, const char *name)
{
    const char *const command[] = {"cp", formatted(INDIANA "/%s", scan),
                                   formatted("inbox/omr/e/%s", name), NULL};
    process_run(0, command, "");
}

TEST(real_scans_get_the_scores_that_their_labels_imply)
{
    static const char *const SCANS[] = {"a-27", "a-3", "b-13", "c-33"};
    json_t *labels = json_load_file(INDIANA "/expected.json", 0, NULL);
    if (labels == NULL) {
        skip();
    }
    write_config("timeout = 5m\n[queue omr]\nplugin = omr.so\n");
    make_folders_for("inbox/omr/e/");
    copy_in("blank.jpg", "layout.jpg");
    copy_in("a-27.jpg", "key.jpg");
    for (size_t i = 0; i < sizeof SCANS / sizeof *SCANS; i++) {
        copy_in(formatted("%s.jpg", SCANS[i]), formatted("%s.jpg", SCANS[i]));
    }
    run_once(0);
    const char *scores = formatted("%s ", scores_in("outbox/omr/e"));
    for (size_t i = 0; i < sizeof SCANS / sizeof *SCANS; i++) {
        int score = count_agreements(labels, "a-27.jpg", formatted("%s.jpg", SCANS[i]));
        const char *row = formatted("%s=%d", SCANS[i], score);
        if (count_in(scores, formatted("%s ", row)) + count_in(scores, formatted("%s? ", row)) !=
            1) {
            fail_with("%s is not in %s", row, scores);
        }
    }
    json_decref(labels);
}

TEST(a_key_file_of_grey_values_is_a_filled_sheet)
{
    write_config("[queue omr]\nplugin = omr.so\n");
    drop("inbox/omr/e/key.txt", "2\n0 255 255 255 255\n255 0 255 255 255\n0\n");
    drop("inbox/omr/e/07.txt", "2\n0 255 255 255 255\n255 255 0 255 255\n0\n");
    run_once(0);
    assert_string_equal(scores_in("outbox/omr/e"), "07=1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_term_is_graded_from_the_first_scan_to_its_erasure),
        system_test(real_scans_get_the_scores_that_their_labels_imply),
        system_test(a_key_file_of_grey_values_is_a_filled_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
