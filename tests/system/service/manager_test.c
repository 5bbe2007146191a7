/* The test stands in for systemd, on a socket of its own. scripts/test-service has the real one. */
#include "harness/harness.h"

#include "base/file.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

/* Passes over other messages until one starts with `start`. */
static void expect_message(int manager, const char *start)
{
    char message[512] = "";
    WAIT_UNTIL(recv(manager, message, sizeof message - 1, MSG_DONTWAIT) > 0 &&
               strncmp(message, start, strlen(start)) == 0);
}

TEST(the_manager_hears_of_readiness_life_reloads_and_the_end)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", scratch_path("notify"));
    int manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(manager, (struct sockaddr *)&address, sizeof address), 0);
    daemon_start_command(
        (const char *const[]){"env", formatted("NOTIFY_SOCKET=%s", address.sun_path),
                              "WATCHDOG_USEC=600000", GRADERD_PROGRAM, "watch", ".", NULL});
    expect_message(manager, "READY=1\nSTATUS=watching ");
    expect_message(manager, "WATCHDOG=1");
    kill(daemon_pid(), SIGHUP);
    expect_message(manager, "RELOADING=1");
    expect_message(manager, "READY=1");
    daemon_stop();
    expect_message(manager, "STOPPING=1");
    file_close(&manager);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        system_test(the_manager_hears_of_readiness_life_reloads_and_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
