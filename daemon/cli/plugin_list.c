#include "cli/command.h"
#include "config/install.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "workers/loading.h"

#include <stdio.h>
#include <stdlib.h>

/* Adds the plugin's own description, or why there is none, unless another queue has done so. */
static void add_plugin(struct arena *arena, struct local_pool *local_pool,
                       const struct config_queue *queue, json_t *plugins)
{
    size_t i = 0;
    json_t *plugin = NULL;
    json_array_foreach (plugins, i, plugin) {
        if (text_equal(json_member_text(plugin, "path"), queue->plugin)) {
            return;
        }
    }
    struct error error;
    struct solver *solver = loading_run(local_pool, queue, LOADING_DESCRIBE, &error);
    if (solver != NULL) {
        plugin = json_incref(solver->description);
    } else {
        const char *name = install_plugin_name(arena, queue->plugin);
        plugin =
            json_pack("{s:o, s:o}", "name", json_text(name), "error", json_text(error.message));
    }
    json_object_set_new(plugin, "path", json_text(queue->plugin));
    json_array_append_new(plugins, memory_check(plugin));
    solver_release(solver);
}

static void print_option(const json_t *option)
{
    const char *fallback = json_string_value(json_object_get(option, "fallback"));
    command_print_line("  option     %s (%s%s%s): %s", json_member_text(option, "name"),
                       json_member_text(option, "kind"), fallback != NULL ? ", by default " : "",
                       fallback != NULL ? fallback : "", json_member_text(option, "help"));
}

static void print_plugin(const json_t *plugin)
{
    const char *name = json_member_text(plugin, "name");
    const char *error = json_string_value(json_object_get(plugin, "error"));
    if (error != NULL) {
        command_print_line("%s: %s", name, error);
        return;
    }
    command_print_line("%s %s: %s", name, json_member_text(plugin, "version"),
                       json_member_text(plugin, "description"));
    command_print_line("  path       %s", json_member_text(plugin, "path"));
    size_t i = 0;
    const json_t *item = NULL;
    json_array_foreach (json_object_get(plugin, "options"), i, item) {
        print_option(item);
    }
    json_array_foreach (json_object_get(plugin, "extensions"), i, item) {
        command_print_line("  extension  %s", json_is_string(item) ? json_string_value(item) : "");
    }
    json_array_foreach (json_object_get(plugin, "tools"), i, item) {
        command_print_line("  tool       %s: %s", json_member_text(item, "name"),
                           json_member_text(item, "summary"));
    }
}

static int report(json_t *plugins, bool as_json)
{
    int status = EXIT_OK;
    size_t i = 0;
    const json_t *plugin = NULL;
    json_array_foreach (plugins, i, plugin) {
        if (json_object_get(plugin, "error") != NULL) {
            status = EXIT_REFUSED;
        }
        if (!as_json) {
            fputs(i > 0 ? "\n" : "", stdout);
            print_plugin(plugin);
        }
    }
    if (as_json) {
        json_t *whole = memory_check(json_pack("{s:O}", "plugins", plugins));
        json_dumpf(whole, stdout, JSON_INDENT(2));
        putchar('\n');
        json_decref(whole);
    } else if (json_array_size(plugins) == 0) {
        puts("No plugins are installed.");
    }
    return status;
}

static int run(const struct arguments *arguments)
{
    const char *file = arguments->config_file;
    struct error error;
    struct local_pool local_pool;
    struct config *config = file != NULL ? config_load(file, NULL, &error) : config_of_installed();
    if (config == NULL || !local_pool_open(&local_pool, false, &error)) {
        config_free(config);
        return command_fail(&error, EXIT_USAGE);
    }
    json_t *plugins = memory_check(json_array());
    for (size_t i = 0; i < config->queue_count; i++) {
        if (config->queues[i].plugin != NULL) {
            add_plugin(arguments->arena, &local_pool, &config->queues[i], plugins);
        }
    }
    local_pool_close(&local_pool);
    int status = report(plugins, arguments->json);
    json_decref(plugins);
    config_free(config);
    return status;
}

const struct command PLUGIN_LIST_COMMAND = {
    .name = "plugin list",
    .synopsis = "[-c FILE] [--json]",
    .summary = "Show each plugin's version, options, extensions and tools",
    .details = "One that won't load is shown with the reason, and the exit status is then 1.\n"
               "\n"
               "  -c, --config FILE  list this config's plugins instead of the installed ones\n"
               "      --json         print JSON, for scripts\n",
    .flags = FLAG_CONFIG | FLAG_JSON,
    .run = run,
};
