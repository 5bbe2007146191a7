/* What the sandbox lets a plugin do. Whatever it refuses is shown to work outside it. */
#include "rogue.h"

#include "workers/child/sandbox.h"

#include <arpa/inet.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define BY_SECCOMP "EPERM\n"
#define BY_LANDLOCK "EACCES\n"

static void expect_works_outside(const char *order)
{
    static const char PLUGIN[] = ROGUE_PLUGIN;
    run_graderd(0, "tool", PLUGIN, "try", order);
}

static void expect_refused(const char *deed, const char *argument, const char *answer)
{
    static unsigned count;
    const char *order = formatted("%s %s", deed, argument);
    assert_string_equal(rogue_answer(formatted("%u", ++count), order), answer);
    expect_works_outside(order);
}

static void require_landlock(void)
{
    if (!sandbox_has_landlock()) {
        daemon_stop();
        skip();
    }
}

static const char *new_secret(const char *path)
{
    write_file(path, "the answers\n");
    return scratch_path(path);
}

/* Fills in the part of the address that the kernel chooses. */
static int listen_at(struct sockaddr *address, socklen_t size)
{
    int listener = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(listener, address, size), 0);
    assert_int_equal(getsockname(listener, address, &size), 0);
    assert_int_equal(listen(listener, 2), 0);
    return listener;
}

static void expect_only_the_call_from_outside(int listener)
{
    assert_int_equal(close(accept(listener, NULL, NULL)), 0);
    assert_int_equal(accept(listener, NULL, NULL), -1);
    close(listener);
}

TEST(a_plugin_cannot_use_the_network)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int listener = listen_at((struct sockaddr *)&address, sizeof address);
    rogue_start("");
    expect_refused("connect-to-loopback", formatted("%d", ntohs(address.sin_port)), BY_SECCOMP);
    expect_only_the_call_from_outside(listener);
}

TEST(a_plugin_cannot_use_a_unix_socket)
{
    struct sockaddr_un address = {AF_UNIX, "socket"};
    int listener = listen_at((struct sockaddr *)&address, sizeof address);
    rogue_start("");
    expect_refused("connect-to-path", scratch_path("socket"), BY_SECCOMP);
    expect_only_the_call_from_outside(listener);
}

TEST(a_plugin_cannot_start_programs)
{
    rogue_start("");
    expect_refused("fork", "", BY_SECCOMP);
    expect_refused("exec", "/bin/true", BY_SECCOMP);
}

TEST(a_plugin_cannot_signal_the_daemon)
{
    rogue_start("");
    const char *daemon = formatted("%d", daemon_pid());
    expect_refused("kill", daemon, BY_SECCOMP);
    expect_refused("tgkill", daemon, BY_SECCOMP);
    expect_refused("sigqueue", daemon, BY_SECCOMP);
    expect_refused("setown", daemon, BY_SECCOMP);
}

TEST(a_plugin_cannot_read_a_file_that_it_was_not_given)
{
    rogue_start("");
    require_landlock();
    expect_refused("read", new_secret("key.txt"), BY_LANDLOCK);
}

TEST(a_plugin_cannot_read_or_list_its_neighbours_in_the_inbox)
{
    rogue_start("");
    require_landlock();
    expect_refused("read", new_secret(ROGUE_INBOX "neighbour.part"), BY_LANDLOCK);
    expect_refused("read", scratch_path(ROGUE_INBOX), BY_LANDLOCK);
}

TEST(a_constructor_is_already_confined)
{
    const char *order = formatted("read %s", new_secret("key.txt"));
    rogue_configure_at_load(order);
    daemon_start("-c", CONFIG);
    require_landlock();
    assert_string_equal(rogue_answer("job", "confess"), BY_LANDLOCK);
    run_graderd(0, "tool", "./ordered.so", "try", "confess");
}

static void expect_input_is_safe_from(const char *deed, const char *answer)
{
    const char *order = formatted("%s %s", deed, scratch_path(formatted(ROGUE_INBOX "%s", deed)));
    assert_string_equal(rogue_answer(deed, order), answer);

    const char *kept = formatted("done/rogue/%s", deed);
    struct stat status;
    assert_int_equal(stat(kept, &status), 0);
    assert_int_equal(status.st_mode & S_IXUSR, 0);
    assert_string_equal(read_file(kept), order);
    expect_works_outside(formatted("%s %s", deed, kept));
}

TEST(a_plugin_cannot_change_its_input)
{
    rogue_start("");
    expect_input_is_safe_from("write", BY_SECCOMP);
    expect_input_is_safe_from("truncate", BY_SECCOMP);
    expect_input_is_safe_from("chmod", BY_SECCOMP);
    expect_input_is_safe_from("unlink", BY_SECCOMP);
    expect_input_is_safe_from("write-descriptor", "EBADF\n");
    expect_input_is_safe_from("chmod-descriptor", BY_SECCOMP);
    expect_input_is_safe_from("reopen-descriptor", BY_SECCOMP);
}

TEST(a_plugin_cannot_raise_or_dodge_its_limits)
{
    rogue_start("");
    expect_refused("allow-descriptors", "257", BY_SECCOMP);
    expect_refused("map-shared-memory", "", BY_SECCOMP);
}

TEST(a_plugin_can_use_threads)
{
    rogue_start("");
    assert_string_equal(rogue_answer("job", "use-thread"), "done\n");
}

TEST(a_plugin_can_open_a_system_library)
{
    rogue_start("");
    assert_string_equal(rogue_answer("job", "open-library libresolv.so.2"), "done\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(a_plugin_cannot_use_the_network),
        system_test(a_plugin_cannot_use_a_unix_socket),
        system_test(a_plugin_cannot_start_programs),
        system_test(a_plugin_cannot_signal_the_daemon),
        system_test(a_plugin_cannot_read_a_file_that_it_was_not_given),
        system_test(a_plugin_cannot_read_or_list_its_neighbours_in_the_inbox),
        system_test(a_constructor_is_already_confined),
        system_test(a_plugin_cannot_change_its_input),
        system_test(a_plugin_cannot_raise_or_dodge_its_limits),
        system_test(a_plugin_can_use_threads),
        system_test(a_plugin_can_open_a_system_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
