/* `judge`, which the judge's program carries out. */
#include "base/file.h"
#include "base/path.h"
#include "cli/command.h"
#include "config/install.h"
#include "config/judging.h"
#include "judge/calling.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool read_options(const struct arguments *arguments, struct config_queue *queue,
                         struct error *error)
{
    bool good = true;
    for (size_t i = 0; good && i < arguments->option_count; i++) {
        char *value = arena_copy_text(arguments->arena, arguments->options[i]);
        const char *key = strsep(&value, "=");
        key += text_starts_with(key, "judge.") ? strlen("judge.") : 0;
        if (value == NULL) {
            return error_set(error, "-o takes KEY=VALUE, not \"%s\"", key);
        }
        queue->full_feedback |= text_equal(key, "feedback") && text_equal(value, "full");
        good = !text_equal(key, "feedback") ? judging_set_limit(&queue->judge, key, value, error)
                                            : queue->full_feedback || text_equal(value, "brief") ||
                                                  error_set(error, "feedback is brief or full");
    }
    return good;
}

static void execute(const struct arguments *arguments, json_t *settings, const char *folder,
                    struct error *error)
{
    struct arena *arena = arguments->arena;
    char *program = install_program(arena, JUDGE_PROGRAM);
    json_object_set_new(settings, "cache", json_text(install_cache_folder(arena)));
    json_t *order =
        json_pack("{s:s, s:o, s:o, s:o}", "action", arguments->verify ? JUDGE_VERIFY : JUDGE_FILE,
                  "settings", settings, "folder", json_text(folder), "path",
                  json_text(arguments->verify ? "" : arguments->operands[1]));
    struct buffer orders = {0};
    orders_add_text(&orders, ORDER_JUDGE, arena_take_text(arena, json_dumps(order, 0)));
    int file = memfd_create("orders", 0);
    if (file >= 0 && file_write(file, orders.data, orders.length) &&
        dup2(file, GRADER_ORDERS_FD) >= 0) {
        execv(program, (char *[]){program, (char *)GRADER_PROTOCOL, NULL});
    }
    error_system(error, "can't start %s", program);
    buffer_free(&orders);
    json_decref(order);
}

static int run(const struct arguments *arguments)
{
    struct error error;
    struct config_queue queue = config_queue_for("", NULL);
    queue.judge.problem.path =
        arena_take_text(arguments->arena, path_resolve(NULL, arguments->operands[0]));
    struct config *config = arguments->config_file != NULL
                                ? config_load(arguments->config_file, NULL, &error)
                                : config_of_installed();
    if (config != NULL && read_options(arguments, &queue, &error) &&
        (arguments->verify == (arguments->operand_count == 1) ||
         error_set(&error, "judge takes either a FILE or --verify"))) {
        execute(arguments, config_judge_settings(config, &queue), queue.judge.problem.path, &error);
    }
    config_free(config);
    return command_fail(&error, EXIT_USAGE);
}

const struct command JUDGE_COMMAND = {
    .name = "judge",
    .synopsis = "DIR (FILE | --verify) [-o KEY=VALUE]... [-c FILE]",
    .summary = "Judge one program against a problem, or check a package by its own submissions",
    .details =
        "DIR is a folder of .in and .ans files, a problem package, or a folder of several.\n"
        "FILE is a source, a ZIP file or a folder. The exit status is 0 if it is accepted, 1 if\n"
        "it isn't, and 2 if it couldn't be judged.\n"
        "\n"
        "      --verify            compare each submission's verdict with its folder's name\n"
        "  -o, --option KEY=VALUE  set time, memory or output, or feedback=full\n"
        "  -c, --config FILE       take this config's languages\n",
    .flags = FLAG_OPTION | FLAG_CONFIG | FLAG_VERIFY,
    .least_operands = 1,
    .most_operands = 2,
    .run = run,
};
