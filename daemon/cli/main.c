/* Picks the command, or the role of a worker. */
#include "base/suggestion.h"
#include "cli/command.h"
#include "config/install.h"
#include "judge/verdict.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "workers/child/child.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The first words of the commands that have two. */
static const char *const GROUPS[] = {"plugin", "user"};

static const struct command *const COMMANDS[] = {
    &WATCH_COMMAND,       &DESK_COMMAND,         &WORK_COMMAND,         &SOLVE_COMMAND,
    &JUDGE_COMMAND,       &STATUS_COMMAND,       &RETRY_COMMAND,        &FORGET_COMMAND,
    &REBUILD_COMMAND,     &CHECK_CONFIG_COMMAND, &USER_ADD_COMMAND,     &USER_LIST_COMMAND,
    &USER_REMOVE_COMMAND, &PLUGIN_NEW_COMMAND,   &PLUGIN_CHECK_COMMAND, &PLUGIN_LIST_COMMAND,
    &TOOL_COMMAND,
};

/* Lists the commands whose name starts with `prefix`. */
static void print_usage(FILE *stream, const char *prefix)
{
    fputs("Usage: graderd COMMAND ...\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_starts_with(COMMANDS[i]->name, prefix)) {
            fprintf(stream, "  %-13s %s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
        }
    }
    fprintf(stream, "\nEach command has --help. To begin: graderd %s\n",
            prefix[0] == '\0'                  ? "watch ~/grading --desk"
            : text_starts_with(prefix, "user") ? "user add NAME --teacher omr"
                                               : "plugin new mine");
}

static bool asks_for_help(const char *word)
{
    return text_equal(word, "--help") || text_equal(word, "-h") || text_equal(word, "help");
}

/* How many of the words, which end with NULL, the command's name takes; 0 if it isn't theirs. */
static int match(const struct command *command, char **words)
{
    const char *name = command->name;
    for (int count = 0; words[count] != NULL; count++) {
        size_t length = strcspn(name, " ");
        if (strlen(words[count]) != length || strncmp(words[count], name, length) != 0) {
            break;
        }
        if (name[length] == '\0') {
            return count + 1;
        }
        name += length + 1;
    }
    return 0;
}

/* Such as "graderd plugin", followed by none of its commands. `word` may be NULL. */
static int run_group(const char *group, const char *word)
{
    if (word == NULL || asks_for_help(word)) {
        print_usage(word == NULL ? stderr : stdout, group);
        return word == NULL ? EXIT_USAGE : EXIT_OK;
    }
    struct suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_starts_with(COMMANDS[i]->name, group)) {
            suggestion_offer(&suggestion, COMMANDS[i]->name + strlen(group) + 1);
        }
    }
    struct error error;
    error_set(&error, "%s has no command \"%s\" (see graderd %s --help)", group, word, group);
    suggestion_add(&suggestion, &error);
    return command_fail(&error, EXIT_USAGE);
}

static int run_unknown(int argc, char **argv)
{
    struct error error;
    struct arena arena = {0};
    bool is_plugin = install_find_plugin(&arena, argv[1], NULL, NULL, &error) != NULL;
    arena_free(&arena);
    if (is_plugin) {
        return command_run(&TOOL_COMMAND, argc, argv);
    }
    struct suggestion suggestion = {.typed = argv[1]};
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        suggestion_offer(&suggestion, GROUPS[i]);
    }
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        suggestion_offer(&suggestion, COMMANDS[i]->name);
    }
    error_set(&error, "\"%s\" is neither a command (see graderd --help) nor a plugin", argv[1]);
    suggestion_add(&suggestion, &error);
    return command_fail(&error, EXIT_USAGE);
}

static int run(int argc, char **argv)
{
    if (argc < 2 || asks_for_help(argv[1])) {
        print_usage(argc < 2 ? stderr : stdout, "");
        return argc < 2 ? EXIT_USAGE : EXIT_OK;
    }
    if (text_equal(argv[1], "--version")) {
        puts("graderd " GRADERD_VERSION);
        return EXIT_OK;
    }
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        int words = match(COMMANDS[i], argv + 1);
        if (words > 0) {
            return command_run(COMMANDS[i], argc - words, argv + words);
        }
    }
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        if (text_equal(argv[1], GROUPS[i])) {
            return run_group(GROUPS[i], argv[2]);
        }
    }
    return run_unknown(argc, argv);
}

/* Or else the first file to be opened would get the log written into it. */
static void fill_standard_descriptors(void)
{
    int fd = -1;
    do {
        fd = open("/dev/null", O_RDWR);
    } while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0) {
        close(fd);
    }
}

int main(int argc, char **argv)
{
    if (child_is_called(argc, argv)) {
        child_main(argv, verdict_give);
    }
    fill_standard_descriptors();
    int status = run(argc, argv);
    if (fflush(stdout) != 0 && status == EXIT_OK) {
        struct error error;
        error_system(&error, "can't write to standard output");
        return command_fail(&error, EXIT_REFUSED);
    }
    return status;
}
