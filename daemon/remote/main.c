/* graderd-remote: a daemon's courier, or a machine that works for daemons. See wire.h. */
#include "base/resource_limits.h"
#include "judge/verdict.h"
#include "lib/text.h"
#include "remote/courier/courier.h"
#include "remote/machine/machine.h"
#include "workers/child/child.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

enum {
    EXIT_USAGE = 2
};

int main(int argc, char **argv)
{
    if (child_is_called(argc, argv)) {
        child_main(argv, verdict_give);
    }
    struct rlimit descriptors = {0};
    getrlimit(RLIMIT_NOFILE, &descriptors);
    resource_limits_set(RLIMIT_NOFILE, descriptors.rlim_max);
    resource_limits_set(RLIMIT_CORE, 0);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    bool is_ready = sodium_init() >= 0;
    if (is_ready && argc == 2 && text_equal(argv[1], REMOTE_COURIER)) {
        courier_run();
    } else if (is_ready && argc == 4 && text_equal(argv[1], REMOTE_WORK)) {
        machine_run(*argv[2] != '\0' ? argv[2] : NULL, *argv[3] != '\0' ? argv[3] : NULL);
    } else {
        fputs(REMOTE_PROGRAM ": only graderd starts this; try graderd work\n", stderr);
    }
    return EXIT_USAGE;
}
