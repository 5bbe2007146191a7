/* Deliveries by the programs that people copy files with. */
#include "harness/harness.h"
#include "support/machine.h"
#include "support/queues.h"

/* Takes many writes, and its first half is a valid vote with the other answer. */
static const char *write_long_vote(const char *path)
{
    const char *vote = formatted("%s%s\n", repeated("DDDD", 50000), repeated("RRRR", 150000));
    write_file(path, vote);
    return vote;
}

TEST(a_file_from_cp_is_answered)
{
    const char *vote = write_long_vote("poll");
    daemon_start_with_config(PATIENT);
    run("cp", "poll", "inbox/vote/plain");
    run("cp", "-a", "poll", "inbox/vote/preserved");
    expect_answer("plain", vote, "R\n");
    expect_answer("preserved", vote, "R\n");
}

TEST(a_file_from_mv_is_answered_from_any_filesystem)
{
    const char *far = formatted("%s/far", require_other_filesystem());
    const char *vote = write_long_vote(far);
    write_long_vote("near");
    daemon_start_with_config(PATIENT);
    run("mv", "near", far, "inbox/vote");
    expect_answer("near", vote, "R\n");
    expect_answer("far", vote, "R\n");
}

TEST(a_file_from_rsync_is_answered_once)
{
    require_program("rsync");
    const char *vote = write_long_vote("class/poll");
    daemon_start_with_config(PATIENT);
    run("rsync", "-a", "class", "inbox/vote");
    run("rsync", "--inplace", "class/poll", "inbox/vote/in-place");
    run("rsync", "-a", "--delay-updates", "class/", "inbox/vote/delayed");
    expect_answer("class/poll", vote, "R\n");
    expect_answer("in-place", vote, "R\n");
    expect_answer("delayed/poll", vote, "R\n");
    daemon_stop();
    assert_string_equal(list_files("done/vote"), "class/poll, delayed/poll, in-place");
    assert_string_equal(list_files("failed"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        machine_test(a_file_from_cp_is_answered),
        machine_test(a_file_from_mv_is_answered_from_any_filesystem),
        machine_test(a_file_from_rsync_is_answered_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
