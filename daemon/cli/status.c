#include "base/path.h"
#include "cli/command.h"
#include "cli/survey.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define NO_QUEUE "(no folder)"

enum {
    WAITING_SHOWN = 20
};

static long long number_in(const json_t *row, const char *column)
{
    return json_integer_value(json_object_get(row, column));
}

/* Returns how many files wait. */
static long long print_queues(const json_t *queues)
{
    size_t i = 0;
    const json_t *row = NULL;
    int width = (int)strlen(NO_QUEUE);
    json_array_foreach (queues, i, row) {
        int length = (int)strlen(json_member_text(row, "name"));
        width = length > width ? length : width;
    }
    printf("\n%-*s %8s %8s %8s %8s\n", width, "queue", "waiting", "running", "done", "failed");
    long long waiting = 0;
    json_array_foreach (queues, i, row) {
        const char *name = json_member_text(row, "name");
        command_print_line("%-*s %8lld %8lld %8lld %8lld", width, *name != '\0' ? name : NO_QUEUE,
                           number_in(row, "waiting"), number_in(row, "running"),
                           number_in(row, "done"), number_in(row, "failed"));
        waiting += number_in(row, "waiting");
    }
    return waiting;
}

static void print_machines(const json_t *machines)
{
    size_t i = 0;
    const json_t *machine = NULL;
    fputs(machines == NULL                ? ""
          : json_array_size(machines) > 0 ? "\nMachines:\n"
                                          : "\nNo other machine takes tasks.\n",
          stdout);
    json_array_foreach (machines, i, machine) {
        const json_t *kinds = json_object_get(machine, "kinds");
        struct buffer list = {0};
        for (size_t j = 0; j < json_array_size(kinds); j++) {
            buffer_append_item(&list, json_string_value(json_array_get(kinds, j)));
        }
        command_print_line("  %s: %lld of %lld busy, %lld done; has %s",
                           json_member_text(machine, "name"), number_in(machine, "busy"),
                           number_in(machine, "slots"), number_in(machine, "done"),
                           buffer_text(&list));
        buffer_free(&list);
    }
}

static void print_waiting(const json_t *files, long long total)
{
    for (size_t i = 0; i < json_array_size(files) && i < WAITING_SHOWN; i++) {
        const json_t *file = json_array_get(files, i);
        fputs(i == 0 ? "\nWaiting:\n" : "", stdout);
        command_print_line("  %s: %s", json_member_text(file, "path"),
                           json_member_text(file, "reason"));
    }
    if (total > WAITING_SHOWN) {
        printf("  and %lld more\n", total - WAITING_SHOWN);
    }
}

static void print_latest(const char *heading, const json_t *files)
{
    size_t i = 0;
    const json_t *file = NULL;
    json_array_foreach (files, i, file) {
        struct tm parts = {0};
        strptime(json_member_text(file, "time"), "%FT%TZ", &parts);
        time_t moment = timegm(&parts);
        char when[32];
        strftime(when, sizeof when, "%F %R", localtime_r(&moment, &parts));

        /* A message starts with the file's own name. */
        const char *path = json_member_text(file, "path");
        const char *message = json_member_text(file, "message");
        fputs(i == 0 ? heading : "", stdout);
        command_print_line("  %s  %.*s%s", when, (int)(path_name(path) - path), path,
                           *message != '\0' ? message : path_name(path));
    }
}

static void print_report(const json_t *report)
{
    const char *inbox = json_member_text(report, "inbox");
    if (!json_is_true(json_object_get(report, "running"))) {
        command_print_line("graderd is not running. Its inbox is %s.", inbox);
    } else if (number_in(report, "pid") > 0) {
        command_print_line("graderd is running as process %lld, and watches %s.",
                           number_in(report, "pid"), inbox);
    } else {
        command_print_line("graderd is running, and watches %s.", inbox);
    }
    size_t i = 0;
    const json_t *problem = NULL;
    json_array_foreach (json_object_get(report, "problems"), i, problem) {
        command_print_line("Problem: %s", json_string_value(problem));
    }
    long long waiting = print_queues(json_object_get(report, "queues"));
    print_machines(json_object_get(report, "machines"));
    print_waiting(json_object_get(report, "waiting"), waiting);
    print_latest("\nLatest failures:\n", json_object_get(report, "failures"));
    print_latest("\nLatest warnings:\n", json_object_get(report, "warnings"));
}

/* Without this, a mistyped ROOT or a missing right would read as a daemon that isn't running. */
static bool check_access(const struct config *config, struct error *error)
{
    const char *state = config->folders[FOLDER_STATE];
    if (access(state, X_OK) == 0) {
        return true;
    }
    error_system(error, "can't look in %s", state);
    return error->code == ENOENT && access(config->folders[FOLDER_INBOX], F_OK) == 0;
}

static int run(const struct arguments *arguments)
{
    struct error error;
    struct config *config = config_load(arguments->config_file, arguments->operands[0], &error);
    if (config == NULL || !check_access(config, &error)) {
        config_free(config);
        return command_fail(&error, EXIT_USAGE);
    }
    json_t *report = survey_take(config);
    if (arguments->json) {
        json_dumpf(report, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        print_report(report);
    }
    json_decref(report);
    config_free(config);
    return EXIT_OK;
}

const struct command STATUS_COMMAND = {
    .name = "status",
    .synopsis = "[ROOT] [-c FILE] [--json]",
    .summary = "Show whether the daemon runs, what waits and why, and what failed",
    .details = "  -c, --config FILE  read this config\n"
               "      --json         print JSON, for scripts\n",
    .flags = FLAG_CONFIG | FLAG_JSON,
    .most_operands = 1,
    .run = run,
};
