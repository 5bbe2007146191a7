/* The daemon, its judges and their runners are killed in the middle of a class. */
#include "support.h"

#include <signal.h>
#include <stdlib.h>

enum {
    STUDENTS = 500,
    ROUNDS = 6
};

static long count_results(void)
{
    return strtol(shell("find outbox -name '*.out' 2>/dev/null | wc -l"), NULL, 10);
}

TEST(no_submission_is_lost_or_doubled)
{
    write_sum("sum");
    write_config("[queue hw]\njudge.problem = sum\n");
    for (int i = 1; i <= STUDENTS; i++) {
        drop(formatted("inbox/hw/%d/a.c", i),
             i % 2 == 0 ? RIGHT_C : "int main(void) { return 0; }\n");
    }
    daemon_start("--config", CONFIG);
    for (int round = 1; round <= ROUNDS; round++) {
        WAIT_UNTIL(count_results() > round * STUDENTS / (ROUNDS + 4));
        const char *judges = formatted("$(pgrep -d, -P %d graderd-judge)", daemon_pid());
        if (round % 3 == 0) {
            daemon_end(SIGKILL);
            daemon_start("--config", CONFIG);
        } else {
            const char *victims = round % 3 == 1 ? formatted("-P %s graderd-runner", judges)
                                                 : formatted("-P %d graderd-judge", daemon_pid());
            WAIT_UNTIL(*shell(formatted("pkill -9 -e %s 2>/dev/null || :", victims)) != '\0');
        }
    }
    WAIT_UNTIL(count_results() >= STUDENTS);
    daemon_stop();
    run_graderd(0, "watch", "--config", CONFIG, "--once");
    assert_string_equal(shell("find inbox failed -type f | wc -l; ls done/hw/*/* outbox/hw/*/* | "
                              "wc -l; ls done/hw/*/.records/* | wc -l"),
                        "0\n1000\n500\n");
    assert_string_equal(
        shell("awk -F, 'NR > 1 && $4 == ($1 % 2 ? 0 : 2)' outbox/hw/gradebook.csv | wc -l"),
        "500\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(no_submission_is_lost_or_doubled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
