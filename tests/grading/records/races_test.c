/* Files that arrive while a scan is held in its worker. */
#include "actions.h"

static void hold_scan(const char *path)
{
    daemon_start_with_config(formatted("workers = 2\n" QUIZ_QUEUE "%s", gate_option()));
    gate_close();
    hand_in(path, "plain 11 A ABEE\n");
    gate_await(1);
}

TEST(a_scan_that_is_being_read_when_its_layout_comes_is_read_with_it)
{
    hold_scan("e/gated");
    hand_in("e/layout.json", "form plain\n");
    /* The layout is accepted, or else is being tried on the same scan. */
    WAIT_UNTIL(exists("done/quiz/e/layout.json") || gate_count_held() == 2);
    gate_open();
    WAIT_UNTIL(count_in(wait_for_file("outbox/quiz/e/gated.out"), "by layout") == 1);
    assert_false(exists("outbox/quiz/e/gated.html"));
}

TEST(corrections_wait_for_a_scan_that_is_being_read)
{
    hold_scan("e/room/gated");
    hand_in("e/key.csv", "ABCD\n");
    correct("e", "11,3,C\n");
    await_status("corrections.csv: it may name sheets");
    gate_open();
    await_scores("e", "11=3");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_scan_that_is_being_read_when_its_layout_comes_is_read_with_it),
        system_test(corrections_wait_for_a_scan_that_is_being_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
