#include "base/suggestion.h"
#include "cli/command.h"
#include "config/install.h"
#include "lib/text.h"
#include "workers/child/loader.h"

#include <graderd/tools.h>

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void list_tools(const struct graderd_plugin *plugin, const struct graderd_tool *tools)
{
    command_print_line("Usage: graderd tool %s TOOL ...", plugin->name);
    command_print_line("%s", tools != NULL ? "Its tools:" : "It has no tools.");
    const struct graderd_tool *tool = NULL;
    LOADER_FOREACH (tool, tools) {
        command_print_line("  %-10s %s", tool->name, tool->summary != NULL ? tool->summary : "");
    }
}

static int run_tool(const char *path, int argc, char **argv)
{
    struct error error;
    const struct graderd_plugin *plugin = loader_open(path, &error);
    if (plugin == NULL) {
        error_prefix(&error, "can't load %s", path);
        return command_fail(&error, EXIT_USAGE);
    }
    const struct graderd_tools *extension = loader_extension(plugin, GRADERD_TOOLS);
    const struct graderd_tool *tools = extension != NULL ? extension->tools : NULL;
    if (argc == 0 || text_equal(argv[0], "--help") || text_equal(argv[0], "-h")) {
        list_tools(plugin, tools);
        return argc == 0 ? EXIT_USAGE : EXIT_OK;
    }
    struct suggestion suggestion = {.typed = argv[0]};
    const struct graderd_tool *tool = NULL;
    LOADER_FOREACH (tool, tools) {
        if (text_equal(tool->name, argv[0])) {
            optind = 0; /* makes getopt start afresh */
            return tool->run(argc, argv);
        }
        suggestion_offer(&suggestion, tool->name);
    }
    error_set(&error, "%s has no tool \"%s\"", plugin->name, argv[0]);
    suggestion_add(&suggestion, &error);
    return command_fail(&error, EXIT_USAGE);
}

/* In a child, so that a crash is reported as the plugin's. */
static int run(const struct arguments *arguments)
{
    struct error error;
    const char *path =
        install_find_plugin(arguments->arena, arguments->operands[0], NULL, NULL, &error);
    if (path == NULL) {
        return command_fail(&error, EXIT_USAGE);
    }
    pid_t child = fork();
    if (child == 0) {
        int status = run_tool(path, (int)arguments->operand_count - 1, arguments->operands + 1);
        _exit(fflush(NULL) == 0 || status != EXIT_OK ? status : EXIT_REFUSED);
    }
    int status = 0;
    bool ended = child > 0 && waitpid(child, &status, 0) == child;
    if (!ended) {
        error_system(&error, "can't run the tool");
    } else if (WIFSIGNALED(status)) {
        ended = error_set(&error, "the tool of %s crashed: %s", path, strsignal(WTERMSIG(status)));
    }
    return ended ? WEXITSTATUS(status) : command_fail(&error, EXIT_REFUSED);
}

const struct command TOOL_COMMAND = {
    .name = "tool",
    .synopsis = "PLUGIN TOOL ...",
    .summary = "Run one of a plugin's own tools",
    .details =
        "The word \"tool\" may be left out. \"graderd tool PLUGIN --help\" lists the tools.\n"
        "A tool runs as you, outside the sandbox.\n",
    .flags = FLAG_PASS_ON,
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run,
};
