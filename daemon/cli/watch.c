#include "cli/command.h"
#include "cli/hooks.h"
#include "cli/progress.h"
#include "service/service.h"

#include "cli/desk.h"
#include <unistd.h>

static int run(const struct arguments *arguments)
{
    struct error error;
    if (arguments->desk ? arguments->once : arguments->listen != NULL) {
        error_set(&error,
                  arguments->desk ? "--desk can't go with --once" : "--listen needs --desk");
        return command_fail(&error, EXIT_USAGE);
    }
    pid_t desk = arguments->desk ? desk_start(arguments) : 0;
    if (desk < 0) {
        return EXIT_USAGE;
    }
    bool with_bar = arguments->once && isatty(STDERR_FILENO);
    struct service_options options = {
        .config_file = arguments->config_file,
        .root = arguments->operands[0],
        .hooks = &HOOKS,
        .once = arguments->once,
        .on_progress = with_bar ? progress_show : NULL,
    };
    if (with_bar) {
        progress_begin();
    }
    enum service_end end = service_run(&options);
    if (with_bar) {
        progress_end();
    }
    if (desk > 0) {
        desk_stop(desk);
    }
    static const int STATUSES[] = {
        [SERVICE_STOPPED] = EXIT_OK,
        [SERVICE_LEFT_WORK] = EXIT_REFUSED,
        [SERVICE_NOT_STARTED] = EXIT_USAGE,
    };
    return STATUSES[end];
}

const struct command WATCH_COMMAND = {
    .name = "watch",
    .synopsis = "[ROOT] [-c FILE] [--once | --desk [--listen HOST:PORT]]",
    .summary = "Run the daemon: answer each file that is dropped in the inbox",
    .details =
        "With ROOT alone it makes the folders there, and a queue for each installed plugin.\n"
        "With neither ROOT nor -c, it reads the installed config.\n"
        "\n"
        "  -c, --config FILE       read this config; ROOT, if given, replaces its root\n"
        "      --once              handle what is in the inbox now, and exit\n"
        "      --desk              serve the web pages too, as graderd desk does\n"
        "      --listen HOST:PORT  where to serve them\n",
    .flags = FLAG_CONFIG | FLAG_ONCE | FLAG_DESK | FLAG_LISTEN,
    .most_operands = 1,
    .run = run,
};
