#include "spool/retry.h"

#include "base/path.h"
#include "base/result.h"
#include "base/tree.h"
#include "cli/command.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* All are listed before any is moved, or a running daemon could fail one into the list again. */
struct failures {
    struct arena *arena;
    char **paths; /* relative to `failed` */
    size_t count;
};

static void add(struct failures *failures, char *path)
{
    failures->paths =
        arena_extend(failures->arena, failures->paths, failures->count, sizeof(char *));
    failures->paths[failures->count++] = arena_take_text(failures->arena, path);
}

static bool collect(const struct tree_item *item, void *context)
{
    if (item->name[0] != '.' && S_ISREG(item->status->st_mode)) {
        add(context, path_join(item->folder, item->name));
    }
    return item->name[0] != '.';
}

/* Adds `path` in `failed`, or all below it. Sets `*found` to whether there is such a path. */
static bool add_below(const char *failed, const char *path, struct failures *failures, bool *found,
                      struct error *error)
{
    if (path == NULL) {
        return true;
    }
    struct stat status;
    char *whole = path_join(failed, path);
    *found = lstat(whole, &status) == 0 && (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode));
    free(whole);
    if (*found && S_ISREG(status.st_mode)) {
        add(failures, text_copy(path));
    }
    return !*found || S_ISREG(status.st_mode) || tree_walk(failed, path, collect, failures, error);
}

/* People name a failure by its input, by its .err, or as the log does. */
static bool add_named(const struct config *config, const char *name, struct failures *failures,
                      struct error *error)
{
    const char *failed = config->folders[FOLDER_FAILED];
    const char *outbox = config->folders[FOLDER_OUTBOX];
    const struct {
        const char *start; /* of a relative name; NULL for the current folder */
        const char *tree;
        const char *ending;
    } readings[] = {
        {NULL, failed, ""},
        {failed, failed, ""},
        {NULL, outbox, "." RESULT_ERROR},
        {outbox, outbox, "." RESULT_ERROR},
    };
    bool found = false;
    bool good = true;
    for (size_t i = 0; good && !found && i < COUNT_OF(readings); i++) {
        char *path = path_resolve(readings[i].start, name);
        if (!text_equal(path_name(path), readings[i].ending) &&
            text_cut_suffix(path, readings[i].ending)) {
            good = add_below(failed, path_below(readings[i].tree, path), failures, &found, error);
        }
        free(path);
    }
    return good && (found || error_set(error, "there is no %s in %s", name, failed));
}

static int compare_paths(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static int retry_all(const struct config *config, struct failures *failures, int status)
{
    if (failures->count == 0) {
        if (status == EXIT_OK) {
            puts("There is nothing to retry.");
        }
        return status;
    }
    qsort(failures->paths, failures->count, sizeof(char *), compare_paths);
    for (size_t i = 0; i < failures->count; i++) {
        const char *path = failures->paths[i];
        if (i > 0 && text_equal(path, failures->paths[i - 1])) {
            continue;
        }
        struct error error;
        char *moved = retry_file(config, path, &error);
        if (moved == NULL) {
            status = command_fail(&error, EXIT_REFUSED);
        } else if (text_equal(moved, path)) {
            command_print_line("%s is back in the inbox", path);
        } else {
            command_print_line("%s is back in the inbox as %s, since its name was taken", path,
                               moved);
        }
        free(moved);
    }
    return status;
}

static int run(const struct arguments *arguments)
{
    char **names = arguments->operands;
    const char *root = *names != NULL && command_is_root(*names) ? *names++ : NULL;
    struct error error;
    struct config *config = config_load(arguments->config_file, root, &error);
    if (config == NULL) {
        if (root == NULL && *names != NULL && arguments->config_file == NULL) {
            error_prefix(&error, "%s has no inbox, so it isn't a ROOT", *names);
        }
        return command_fail(&error, EXIT_USAGE);
    }
    struct failures failures = {.arena = arguments->arena};
    int status = EXIT_OK;
    if (*names == NULL &&
        !tree_walk(config->folders[FOLDER_FAILED], "", collect, &failures, &error)) {
        status = command_fail(&error, EXIT_REFUSED);
    }
    for (; *names != NULL; names++) {
        if (!add_named(config, *names, &failures, &error)) {
            status = command_fail(&error, EXIT_REFUSED);
        }
    }
    status = retry_all(config, &failures, status);
    config_free(config);
    return status;
}

const struct command RETRY_COMMAND = {
    .name = "retry",
    .synopsis = "[ROOT] [-c FILE] [PATH...]",
    .summary = "Put failed inputs back in the inbox",
    .details =
        "PATH is a file or folder in failed, such as vote/poll.txt, or a .err in the outbox.\n"
        "With no PATH, every failed input is retried. No waiting file is ever replaced.\n"
        "\n"
        "  -c, --config FILE  read this config\n",
    .flags = FLAG_CONFIG,
    .most_operands = SIZE_MAX,
    .run = run,
};
