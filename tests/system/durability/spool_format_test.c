#include "harness/harness.h"

#include "base/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>

/* Version 1, spelt out. Whatever later versions write, they must go on reading this. */
#define SIZE_AND_MTIME                                                                             \
    "6\0"                                                                                          \
    "1000000000000000000\0"
static const char VERSION_1[] =
    "255\0"
    "vote/claimed\0vote/claimed~2\0done\0" SIZE_AND_MTIME "warn\0out\0\0"
    "vote/filed\0vote/filed\0failed\0" SIZE_AND_MTIME "err\0\0"
    "vote/staged\0vote/staged\0done\0" SIZE_AND_MTIME "out\0";

static void write_journal(int version, const char *body, size_t length, uint64_t hash)
{
    write_file("state/journal",
               formatted("graderd spool %d %zu %016" PRIx64 "\n", version, length, hash));
    int fd = open("state/journal", O_WRONLY | O_APPEND | O_CLOEXEC);
    assert_true(file_write(fd, body, length));
    file_close(&fd);
}

static void write_claim(const char *path)
{
    write_file(path, VOTE_FOR_D);
    const struct timespec times[] = {{.tv_sec = 1000000000}, {.tv_sec = 1000000000}};
    assert_int_equal(utimensat(AT_FDCWD, path, times, 0), 0);
}

TEST(a_version_1_spool_is_finished_from_wherever_each_job_stood)
{
    write_journal(1, VERSION_1, sizeof VERSION_1, 0x54897edef24b4b24U);
    write_claim("state/claims/00000000000000ff-0");
    write_file("outbox/vote/.graderd-00000000000000ff-0.0", "a warning\n");
    write_file("outbox/vote/.graderd-00000000000000ff-0.1", "as it was staged\n");
    write_file("failed/vote/filed", VOTE_FOR_D);
    write_file("outbox/vote/.graderd-00000000000000ff-1.0", "a reason\n");
    write_file("inbox/vote/staged", VOTE_FOR_R);
    write_file("outbox/vote/.graderd-00000000000000ff-2.0", "half of an ans");

    run_graderd(0, "watch", ".", "--once");
    assert_string_equal(list_files("done"), "vote/claimed~2, vote/staged");
    assert_string_equal(list_files("outbox"), "vote/claimed~2.out, vote/claimed~2.warn, "
                                              "vote/filed.err, vote/staged.out");
    assert_string_equal(read_file("outbox/vote/claimed~2.out"), "as it was staged\n");
    assert_string_equal(read_file("outbox/vote/staged.out"), "R\n");
}

TEST(a_claim_that_a_damaged_journal_hides_is_still_answered)
{
    write_journal(1, VERSION_1, sizeof VERSION_1, 0);
    write_claim("state/claims/00000000000000ff-0");
    expect_contains(run_graderd(0, "watch", ".", "--once").err, "recovered/00000000000000ff-0");
    assert_string_equal(read_file("outbox/recovered/00000000000000ff-0.out"), "D\n");
}

TEST(a_newer_spool_is_refused_and_left_as_it_is)
{
    write_journal(3, "new", 3, 0);
    write_claim("state/claims/1");
    const char *before = read_file("state/journal");
    expect_contains(run_graderd(2, "watch", ".", "--once").err, "format version 3");
    assert_string_equal(read_file("state/journal"), before);
    assert_true(exists("state/claims/1"));
}

TEST(a_second_daemon_on_the_same_root_is_refused)
{
    daemon_start(".");
    expect_contains(run_graderd(2, "watch", ".", "--once").err,
                    formatted("another graderd (process %d)", daemon_pid()));
    drop("inbox/vote/poll", VOTE_FOR_D);
    expect_file("outbox/vote/poll.out", "D\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_version_1_spool_is_finished_from_wherever_each_job_stood),
        system_test(a_claim_that_a_damaged_journal_hides_is_still_answered),
        system_test(a_newer_spool_is_refused_and_left_as_it_is),
        system_test(a_second_daemon_on_the_same_root_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
