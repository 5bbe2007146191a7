/* More events than the kernel's queue holds. scripts/stress does the same with far more files. */
#include "harness/harness.h"
#include "support/files.h"
#include "support/machine.h"
#include "support/queues.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

enum {
    EVENTS_PER_FILE = 3, /* created, written and closed */
    LONGEST_QUEUE = 65536,
    FILES_BEYOND_THE_QUEUE = 50
};

/* Stops the daemon. Returns how many files it then takes to overflow its queue. */
static long freeze(void)
{
    long length = strtol(read_file("/proc/sys/fs/inotify/max_queued_events"), NULL, 10);
    require(length <= LONGEST_QUEUE, "a smaller fs.inotify.max_queued_events");
    daemon_start("-c", CONFIG);
    assert_int_equal(kill(daemon_pid(), SIGSTOP), 0);
    assert_int_equal(waitpid(daemon_pid(), NULL, WUNTRACED), daemon_pid());
    return length / EVENTS_PER_FILE + FILES_BEYOND_THE_QUEUE;
}

TEST(a_burst_that_overflows_the_queue_strands_nothing)
{
    /* In memory, since thousands of files on a busy disk take long to sync and to delete. */
    const char *root = require_other_filesystem();
    write_file(CONFIG, formatted("[daemon]\nroot = %s\n" PATIENT, root));
    long count = freeze();
    for (long i = 0; i < count; i++) {
        write_file(formatted("%s/inbox/vote/%ld", root, i), i % 2 ? VOTE_FOR_D : VOTE_FOR_R);
    }
    kill(daemon_pid(), SIGCONT);
    for (long i = 0; i < count; i++) {
        expect_file(formatted("%s/outbox/vote/%ld.out", root, i), i % 2 ? "D\n" : "R\n");
    }
    expect_contains(daemon_end(SIGTERM).err, formatted("%ld answered, 0 refused", count));
}

TEST(what_happened_to_files_and_folders_during_an_overflow_is_caught_up_with)
{
    write_config(PATIENT);
    write_file("inbox/vote/unfinished", VOTE_CUT_OFF);
    make_folders_for("inbox/vote/old/");
    for (long count = freeze(); count > 0; count--) {
        write_file(formatted("inbox/vote/.noise-%ld", count % 2), "x");
        append(formatted("inbox/vote/.noise-%ld", count % 2), "x");
    }
    append("inbox/vote/unfinished", REST_OF_THE_VOTE);
    assert_int_equal(rename("inbox/vote/old", "inbox/vote/renamed"), 0);
    write_file("inbox/vote/new/poll", VOTE_FOR_D);
    kill(daemon_pid(), SIGCONT);
    expect_answer("unfinished", VOTE_CUT_OFF REST_OF_THE_VOTE, "R\n");
    expect_answer("new/poll", VOTE_FOR_D, "D\n");
    write_file("inbox/vote/renamed/poll", VOTE_FOR_R);
    expect_answer("renamed/poll", VOTE_FOR_R, "R\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        machine_test(a_burst_that_overflows_the_queue_strands_nothing),
        machine_test(what_happened_to_files_and_folders_during_an_overflow_is_caught_up_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
