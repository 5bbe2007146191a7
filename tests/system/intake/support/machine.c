#include "support/machine.h"

#include "harness/harness.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define AS_NOBODY "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--pdeathsig=KILL"

enum {
    NOBODY = 65534
};

static const char *other_filesystem;
static struct process server;

void require(bool condition, const char *need)
{
    if (!condition) {
        print_message("This test needs %s.\n", need);
        skip();
    }
}

static bool succeeds(const char *const command[])
{
    struct process process = process_start(command, "");
    return process_end(&process).status == 0;
}

void require_program(const char *name)
{
    require(succeeds(COMMAND("sh", "-c", "command -v \"$0\"", name)), name);
}

void daemon_start_unprivileged(void)
{
    require(geteuid() == 0, "root, to act as two users");
    require(succeeds(COMMAND(AS_NOBODY, "test", "-x", GRADERD_PROGRAM)),
            "setpriv, and a build folder that other users can read");
    assert_int_equal(chown(".", NOBODY, NOBODY), 0);
    assert_int_equal(chown(CONFIG, NOBODY, NOBODY), 0);
    daemon_start_command(COMMAND(AS_NOBODY, GRADERD_PROGRAM, "watch", "-c", CONFIG));
}

const char *require_other_filesystem(void)
{
    struct stat here;
    struct stat there;
    require(stat(".", &here) == 0 && stat("/dev/shm", &there) == 0 && here.st_dev != there.st_dev,
            "a /dev/shm that doesn't hold the scratch folder");
    char path[] = "/dev/shm/graderd-test-XXXXXX";
    assert_non_null(mkdtemp(path));
    other_filesystem = formatted("%s", path);
    return other_filesystem;
}

const struct process *start_server(const char *const command[])
{
    assert_int_equal(server.pid, 0);
    server = process_start(command, "");
    return &server;
}

int machine_clean_up(void **state)
{
    if (server.pid != 0) {
        kill(server.pid, SIGTERM);
        process_end(&server);
    }
    bool removed = other_filesystem == NULL || succeeds(COMMAND("rm", "-rf", other_filesystem));
    other_filesystem = NULL;
    return harness_clean_up(state) == 0 && removed ? 0 : -1;
}
