#include "school.h"

#include <signal.h>

#define ODD_SHEET "odd 11 A ABCD\n"
#define ODD_LAYOUT "form odd\n"

TEST(a_layout_has_earlier_scans_and_keys_read_again_under_their_names)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/room/failed", ODD_SHEET);
    hand_in("e/guessed", "plain 22 A ABEE\n");
    hand_in("e/key.jpg", "odd 0 A ABCE\n");
    run_once(1);
    hand_in("e/layout.json", ODD_LAYOUT);
    run_once(0);
    assert_string_equal(list_visible_files("done/quiz/e"), "key.jpg, layout.json, room/failed");
    assert_string_equal(list_files("failed/quiz/e"), "guessed");
    assert_string_equal(list_files("outbox/quiz/e"),
                        "gradebook.csv, gradebook.xlsx, guessed.err, key.jpg.json, key.jpg.out, "
                        "layout.json.out, report.html, room/failed.json, room/failed.out");
    expect_contains(scores_in("outbox/quiz/e"), "11=3");
    assert_int_equal(count_in(scores_in("outbox/quiz/e"), "="), 2);
    assert_int_equal(count_in(run_once(0), "done "), 0);
}

TEST(files_that_are_found_with_their_layout_are_read_once)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/a", ODD_SHEET);
    hand_in("e/room/z", ODD_SHEET);
    hand_in("e/layout.json", ODD_LAYOUT);
    const char *log = run_once(0);
    assert_int_equal(count_in(log, "quiz/e/a"), 1);
    assert_int_equal(count_in(log, "quiz/e/room/z"), 1);
}

TEST(a_scan_that_a_layout_overtakes_is_read_with_it)
{
    daemon_start_with_config("workers = 2\n" QUIZ_QUEUE);
    hand_in("e/slow", "plain 11 A ABCD\n");
    WAIT_UNTIL(daemon_has_open("inbox/quiz/e/slow") || exists("done/quiz/e/slow"));
    hand_in("e/layout.json", "form plain\n");
    WAIT_UNTIL(count_in(wait_for_file("outbox/quiz/e/slow.out"), "by layout") == 1);
    assert_false(exists("outbox/quiz/e/slow.html"));
}

TEST(the_last_good_layout_stays_in_force_through_a_reload_and_a_restart)
{
    daemon_start_with_config(QUIZ_QUEUE);
    hand_in("e/layout.json", ODD_LAYOUT);
    hand_in("e/own/layout.json", "form plain\n");
    hand_in("e/layout.pdf", "nonsense\n");
    expect_contains(wait_for_file("outbox/quiz/e/layout.pdf.err"), "it names no form");
    kill(daemon_pid(), SIGHUP);
    WAIT_UNTIL(count_in(daemon_log(), "reloaded") > 0);
    hand_in("e/first", ODD_SHEET);
    expect_file("outbox/quiz/e/first.out", "ABCD by layout\n");
    daemon_stop();

    hand_in("e/room/second", ODD_SHEET);
    hand_in("e/own/third", "plain 11 A ABCD\n");
    hand_in("f/fourth", "plain 11 A ABCD\n");
    run_once(0);
    expect_file("outbox/quiz/e/room/second.out", "ABCD by layout\n");
    expect_file("outbox/quiz/e/own/third.out", "ABCD by layout\n");
    expect_file("outbox/quiz/f/fourth.out", "ABCD by guess\n");

    hand_in("e/layout.json", ODD_LAYOUT);
    assert_int_equal(count_in(run_once(0), "third"), 0);
}

static void expect_picture_in_use(void)
{
    expect_contains(wait_for_file("outbox/quiz/e/marker.png.out"), "not a sheet");
    await_scores("e", "11=");
    assert_string_equal(list_visible_files("done/quiz/e"), "marker.png, scan, template.json");
    assert_string_equal(list_files("failed"), "");
}

TEST(a_picture_that_came_before_its_template_loses_its_row)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/marker.png", "pixels\n");
    hand_in("e/scan", ODD_SHEET);
    run_once(1);
    assert_int_equal(count_in(scores_in("outbox/quiz/e"), "="), 2);
    hand_in("e/template.json", "form odd marker.png\n");
    run_once(0);
    expect_picture_in_use();
}

TEST(a_template_waits_a_while_for_its_picture)
{
    daemon_start_with_config(QUIZ_QUEUE);
    hand_in("e/template.json", "form odd marker.png\n");
    hand_in("e/scan", ODD_SHEET);
    WAIT_UNTIL(count_in(run_graderd(0, "status", "-c", CONFIG).out, "names a picture") > 0);
    hand_in("e/marker.png", "pixels\n");
    expect_picture_in_use();
    assert_int_equal(count_in(daemon_log(), "failed"), 0);
}

TEST(a_template_that_failed_is_tried_again_when_its_picture_comes)
{
    write_config(QUIZ_QUEUE);
    hand_in("e/template.json", "form odd marker.png\n");
    hand_in("e/scan", ODD_SHEET);
    run_once(1);
    expect_contains(read_file("outbox/quiz/e/template.json.err"), "\"marker.png\"");
    hand_in("e/marker.png", "pixels\n");
    run_once(0);
    expect_picture_in_use();
}

TEST(a_plugin_without_the_option_refuses_a_layout)
{
    write_config("[queue quiz]\nplugin = forms.so\n");
    hand_in("e/layout.json", ODD_LAYOUT);
    run_once(1);
    expect_contains(read_file("outbox/quiz/e/layout.json.err"), "takes no layout");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_layout_has_earlier_scans_and_keys_read_again_under_their_names),
        system_test(files_that_are_found_with_their_layout_are_read_once),
        system_test(a_scan_that_a_layout_overtakes_is_read_with_it),
        system_test(the_last_good_layout_stays_in_force_through_a_reload_and_a_restart),
        system_test(a_picture_that_came_before_its_template_loses_its_row),
        system_test(a_template_waits_a_while_for_its_picture),
        system_test(a_template_that_failed_is_tried_again_when_its_picture_comes),
        system_test(a_plugin_without_the_option_refuses_a_layout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
