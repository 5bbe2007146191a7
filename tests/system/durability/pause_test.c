#include "harness/harness.h"
#include "mounts.h"

#include "base/file.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SEVERAL_RETRIES = 900 /* milliseconds */
};

static bool may_mount;

static void mount_small_disk(const char *folder)
{
    if (!may_mount) {
        print_message("mounting takes root\n");
        skip();
    }
    assert_int_equal(mkdir(folder, 0777), 0);
    assert_int_equal(mount("tmpfs", folder, "tmpfs", 0, "size=64k"), 0);
}

static void fill(const char *path)
{
    static const char BLOCK[4096];
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    while (file_write(fd, BLOCK, sizeof BLOCK)) {
    }
    file_close(&fd);
}

static void expect_one_pause(const char *cause)
{
    WAIT_UNTIL(strstr(daemon_log(), "is paused") != NULL);
    let_time_pass(SEVERAL_RETRIES);
    const char *log = daemon_log();
    expect_contains(log, cause);
    assert_null(strstr(strstr(log, "is paused") + 1, "is paused"));
    assert_string_equal(list_files("failed"), "");
    assert_false(exists("outbox/vote/a.out"));
}

static void drop_two(void)
{
    write_file("inbox/vote/a", VOTE_FOR_D);
    write_file("inbox/vote/b", VOTE_FOR_R);
}

static void expect_resumption(const char *mount_point)
{
    expect_file("outbox/vote/a.out", "D\n");
    expect_file("outbox/vote/b.out", "R\n");
    WAIT_UNTIL(strstr(daemon_log(), "has resumed") != NULL);
    daemon_stop();
    assert_string_equal(list_files("outbox"), "vote/a.out, vote/b.out");
    assert_string_equal(list_files("done"), "vote/a, vote/b");
    assert_true(mount_point == NULL || umount(mount_point) == 0);
}

static void pause_while_full(const char *folder)
{
    mount_small_disk(folder);
    daemon_start(".");
    fill(formatted("%s/filler", folder));
    drop_two();
    expect_one_pause("No space left on device");
    assert_int_equal(unlink(formatted("%s/filler", folder)), 0);
    expect_resumption(folder);
}

TEST(a_full_outbox_pauses_work_until_there_is_space)
{
    pause_while_full("outbox");
}

TEST(a_full_done_folder_pauses_work_until_there_is_space)
{
    pause_while_full("done");
}

TEST(a_full_state_folder_pauses_work_until_there_is_space)
{
    pause_while_full("state");
}

TEST(a_read_only_outbox_pauses_work_until_it_can_be_written)
{
    mount_small_disk("outbox");
    daemon_start(".");
    assert_int_equal(mount(NULL, "outbox", NULL, MS_REMOUNT | MS_RDONLY, NULL), 0);
    drop_two();
    expect_one_pause("Read-only file system");
    assert_string_equal(list_files("inbox"), "vote/a, vote/b");
    assert_int_equal(mount(NULL, "outbox", NULL, MS_REMOUNT, NULL), 0);
    expect_resumption("outbox");
}

TEST(running_out_of_descriptors_pauses_work_until_there_are_some)
{
    daemon_start_with_config("rescan = 1h\n[queue vote]\nplugin = vote.so\n");
    struct rlimit plenty;
    assert_int_equal(prlimit(daemon_pid(), RLIMIT_NOFILE, NULL, &plenty), 0);
    struct rlimit none = {3, plenty.rlim_max};
    assert_int_equal(prlimit(daemon_pid(), RLIMIT_NOFILE, &none, NULL), 0);
    drop_two();
    expect_one_pause("Too many open files");
    assert_int_equal(prlimit(daemon_pid(), RLIMIT_NOFILE, &plenty, NULL), 0);
    expect_resumption(NULL);
}

TEST(one_outbox_folder_that_cannot_be_used_holds_up_no_other)
{
    write_file("elsewhere/keep", "");
    make_folders_for("outbox/vote/linked");
    assert_int_equal(symlink("../../elsewhere", "outbox/vote/linked"), 0);
    daemon_start(".");
    write_file("inbox/vote/linked/a", VOTE_FOR_D);
    WAIT_UNTIL(strstr(daemon_log(), "is a symbolic link") != NULL);
    write_file("inbox/vote/b", VOTE_FOR_R);
    expect_file("outbox/vote/b.out", "R\n");
    assert_string_equal(list_files("elsewhere"), "keep");

    assert_int_equal(unlink("outbox/vote/linked"), 0);
    expect_file("outbox/vote/linked/a.out", "D\n");
}

TEST(once_gives_up_on_a_full_disk_and_loses_nothing)
{
    mount_small_disk("outbox");
    fill("outbox/filler");
    drop_two();
    expect_contains(run_graderd(1, "watch", ".", "--once").err, "No space left on device");
    assert_string_equal(list_files("inbox"), "vote/a, vote/b");
    assert_int_equal(umount("outbox"), 0);
}

int main(void)
{
    may_mount = mounts_go_private();
    const struct CMUnitTest tests[] = {
        system_test(a_full_outbox_pauses_work_until_there_is_space),
        system_test(a_full_done_folder_pauses_work_until_there_is_space),
        system_test(a_full_state_folder_pauses_work_until_there_is_space),
        system_test(a_read_only_outbox_pauses_work_until_it_can_be_written),
        system_test(running_out_of_descriptors_pauses_work_until_there_are_some),
        system_test(one_outbox_folder_that_cannot_be_used_holds_up_no_other),
        system_test(once_gives_up_on_a_full_disk_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
