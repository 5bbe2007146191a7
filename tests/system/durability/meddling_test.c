/* Other programs at work in the folders, while the daemon stands frozen at each step in turn. */
#include "scenario.h"

#include "base/file.h"
#include "lib/text.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>

enum {
    FEWEST_STEPS = 15
};

static void at_every_step(void (*meddle)(void), void (*check)(void))
{
    for (int step = 1;; step++) {
        process_run(0, (const char *const[]){"rm", "-rf", "inbox", "outbox", "done", "state", NULL},
                    "");
        write_config("[queue vote]\nplugin = " BUILD_DIR "/plugins/vote.so\n");
        write_file("inbox/vote/poll", "DDR");
        struct process faulty = scenario_start_faulty(FAULT_FREEZE, step, true);
        siginfo_t change;
        assert_int_equal(waitid(P_PID, (id_t)faulty.pid, &change, WEXITED | WSTOPPED | WNOWAIT), 0);
        bool frozen = change.si_code == CLD_STOPPED;
        if (frozen) {
            meddle();
            kill(faulty.pid, SIGCONT);
        }
        assert_in_range(process_end(&faulty).status, 0, 1);
        if (!frozen) {
            assert_true(step > FEWEST_STEPS);
            return;
        }
        run_graderd(0, "watch", "-c", CONFIG, "--once");
        assert_string_equal(list_files("inbox"), "");
        check();
    }
}

/* As a scanner does: by name, making the file if it isn't there. */
static void append_the_rest(void)
{
    int fd = open("inbox/vote/poll", O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    assert_true(fd >= 0 && file_write(fd, "RRR", 3));
    file_close(&fd);
}

static void check_answer_fits_input(void)
{
    if (exists("done/vote/poll~2")) {
        assert_string_equal(list_files("outbox"), "vote/poll.out, vote/poll~2.out");
        assert_string_equal(read_file("done/vote/poll"), "DDR");
        assert_string_equal(read_file("outbox/vote/poll.out"), "D\n");
        assert_string_equal(read_file("outbox/vote/poll~2.out"), "R\n");
    } else {
        assert_string_equal(list_files("outbox"), "vote/poll.out");
        assert_string_equal(read_file("outbox/vote/poll.out"), "R\n");
        assert_true(text_ends_with(read_file("done/vote/poll"), "RRR"));
    }
}

static void replace_input(void)
{
    write_file("draft", "RRR");
    assert_int_equal(rename("draft", "inbox/vote/poll"), 0);
}

TEST(an_input_that_grows_at_any_step_gets_the_answer_for_what_it_holds)
{
    at_every_step(append_the_rest, check_answer_fits_input);
}

TEST(an_input_that_is_replaced_at_any_step_gets_the_answer_for_what_it_holds)
{
    at_every_step(replace_input, check_answer_fits_input);
}

static bool answer_was_consumed;

static void wipe_outbox(void)
{
    answer_was_consumed = exists("outbox/vote/poll.out");
    process_run(0, (const char *const[]){"rm", "-rf", "outbox/vote", NULL}, "");
}

static void check_answer_appeared_once(void)
{
    assert_string_equal(list_files("done"), "vote/poll");
    assert_string_equal(list_files("outbox"), answer_was_consumed ? "" : "vote/poll.out");
}

TEST(a_consumer_that_wipes_the_outbox_at_any_step_still_sees_the_answer_once)
{
    at_every_step(wipe_outbox, check_answer_appeared_once);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(an_input_that_grows_at_any_step_gets_the_answer_for_what_it_holds),
        scratch_test(an_input_that_is_replaced_at_any_step_gets_the_answer_for_what_it_holds),
        scratch_test(a_consumer_that_wipes_the_outbox_at_any_step_still_sees_the_answer_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
