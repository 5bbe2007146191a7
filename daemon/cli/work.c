/* `work`, which the remote program carries out. */
#include "cli/command.h"
#include "config/install.h"
#include "workers/errand.h"

#include <unistd.h>

static int run(const struct arguments *arguments)
{
    struct error error;
    const char *command[] = {install_program(arguments->arena, REMOTE_PROGRAM), REMOTE_WORK,
                             arguments->config_file != NULL ? arguments->config_file : "",
                             arguments->operand_count > 0 ? arguments->operands[0] : "", NULL};
    execv(command[0], (char **)command);
    error_system(&error, "can't start %s", command[0]);
    return command_fail(&error, EXIT_USAGE);
}

const struct command WORK_COMMAND = {
    .name = "work",
    .synopsis = "[URL] [-c FILE]",
    .summary = "Take tasks from a daemon on another machine, through the broker at URL",
    .details =
        "It runs the plugins that are installed here, and judges programs. A broker that isn't on\n"
        "loopback takes a tls:// URL and credentials, which [remote] in a config can hold.\n"
        "\n"
        "  -c, --config FILE  read its [remote], workers, plugin_path and languages\n",
    .flags = FLAG_CONFIG,
    .most_operands = 1,
    .run = run,
};
