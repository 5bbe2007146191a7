#include "cli/command.h"
#include "cli/hooks.h"
#include "service/setup.h"

static void print_queues(const struct setup *setup)
{
    for (size_t i = 0; i < setup->config->queue_count; i++) {
        const struct solver *solver = setup->lanes[i].solver;
        if (setup->lanes[i].queue->judge.is_on) {
            command_print_line("  queue %s: judges programs", setup->lanes[i].name);
        }
        if (solver == NULL) {
            continue;
        }
        command_print_line("  queue %s: %s %s (%s)", solver->name,
                           json_member_text(solver->description, "name"),
                           json_member_text(solver->description, "version"), solver->plugin_path);
    }
}

static int run(const struct arguments *arguments)
{
    const char *file = arguments->operands[0];
    struct error error;
    struct local_pool local_pool;
    struct config *config = config_load(file, NULL, &error);
    if (config == NULL || !local_pool_open(&local_pool, false, &error)) {
        config_free(config);
        return command_fail(&error, EXIT_USAGE);
    }
    struct setup *setup = setup_load(&local_pool, config, &HOOKS, &error);
    int status = setup != NULL ? EXIT_OK : command_fail(&error, EXIT_USAGE);
    if (setup != NULL) {
        command_print_line("%s: ok", file);
        command_print_line("  inbox: %s", setup->config->folders[FOLDER_INBOX]);
        print_queues(setup);
    }
    setup_release(setup);
    local_pool_close(&local_pool);
    return status;
}

const struct command CHECK_CONFIG_COMMAND = {
    .name = "check-config",
    .synopsis = "FILE",
    .summary = "Check a config and load its plugins, without touching the folders",
    .details = "A mistake is reported with its line, and the exit status is then 2.\n",
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
