#include "cli/command.h"

#include "base/log.h"
#include "base/path.h"
#include "base/suggestion.h"
#include "config/install.h"
#include "lib/text.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct option FLAGS[] = {
    {"config", required_argument, NULL, 'c'},
    {"once", no_argument, NULL, 'O'},
    {"option", required_argument, NULL, 'o'},
    {"json", no_argument, NULL, 'J'},
    {"examples", required_argument, NULL, 'E'},
    {"student", required_argument, NULL, 'S'},
    {"yes", no_argument, NULL, 'Y'},
    {"desk", no_argument, NULL, 'D'},
    {"listen", required_argument, NULL, 'L'},
    {"teacher", required_argument, NULL, 'T'},
    {"marker", required_argument, NULL, 'M'},
    {"verify", no_argument, NULL, 'V'},
    {"help", no_argument, NULL, 'h'},
    {0},
};

int command_fail(const struct error *error, int status)
{
    log_error("error", "%s", error->message);
    return status;
}

void command_print_line(const char *format, ...)
{
    struct buffer raw = {0};
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&raw, format, arguments);
    va_end(arguments);
    text_append_printable(&line, buffer_text(&raw));
    puts(buffer_text(&line));
    buffer_free(&line);
    buffer_free(&raw);
}

/* FLAGS is in the order of the bits of enum flag. */
static bool takes(const struct command *command, size_t index)
{
    return FLAGS[index].val == 'h' || (command->flags & 1U << index) != 0;
}

static bool refuse_flag(const struct command *command, int flag, const char *word,
                        struct error *error)
{
    if (flag == ':') {
        return error_set(error, "%s needs a value", word);
    }
    struct suggestion suggestion = {.typed = word + (word[0] == '-') + (word[1] == '-')};
    for (size_t i = 0; FLAGS[i].name != NULL; i++) {
        if (takes(command, i)) {
            suggestion_offer(&suggestion, FLAGS[i].name);
        }
    }
    error_set(error, "%s has no flag %s", command->name, word);
    return suggestion_add(&suggestion, error);
}

static bool read_flags(const struct command *command, int argc, char **argv,
                       struct arguments *arguments, bool *help, struct error *error)
{
    struct option taken[COUNT_OF(FLAGS)] = {{0}};
    for (size_t i = 0, count = 0; FLAGS[i].name != NULL; i++) {
        if (takes(command, i)) {
            taken[count++] = FLAGS[i];
        }
    }
    char letters[16];
    snprintf(letters, sizeof letters, "%s:h%s%s", command->flags & FLAG_PASS_ON ? "+" : "",
             command->flags & FLAG_CONFIG ? "c:" : "", command->flags & FLAG_OPTION ? "o:" : "");
    for (int flag = 0; (flag = getopt_long(argc, argv, letters, taken, NULL)) != -1;) {
        if (flag == 'c') {
            arguments->config_file = optarg;
        } else if (flag == 'E') {
            arguments->examples = optarg;
        } else if (flag == 'o') {
            arguments->options[arguments->option_count++] = optarg;
        } else if (flag == 'O') {
            arguments->once = true;
        } else if (flag == 'J') {
            arguments->json = true;
        } else if (flag == 'S') {
            arguments->student = optarg;
        } else if (flag == 'Y') {
            arguments->yes = true;
        } else if (flag == 'V') {
            arguments->verify = true;
        } else if (flag == 'D') {
            arguments->desk = true;
        } else if (flag == 'L') {
            arguments->listen = optarg;
        } else if (flag == 'T' || flag == 'M') {
            arguments->rights[arguments->right_count++] =
                arena_format(arguments->arena, "%s=%s", flag == 'T' ? "teacher" : "marker", optarg);
        } else if (flag == 'h') {
            *help = true;
        } else {
            char letter[] = {'-', (char)optopt, '\0'};
            bool is_letter = optopt != 0 && !text_starts_with(argv[optind - 1], "--");
            return refuse_flag(command, flag, is_letter ? letter : argv[optind - 1], error);
        }
    }
    arguments->operands = argv + optind;
    arguments->operand_count = (size_t)(argc - optind);
    return true;
}

static bool check_operands(const struct command *command, const struct arguments *arguments,
                           struct error *error)
{
    if (arguments->operand_count > command->most_operands) {
        return error_set(error, "\"%s\" is one argument too many",
                         arguments->operands[command->most_operands]);
    }
    if (arguments->operand_count > 0 && arguments->operands[0][0] == '\0') {
        return error_set(error, "the first argument is empty");
    }
    return arguments->operand_count >= command->least_operands ||
           error_set(error, "an argument is missing");
}

int command_run(const struct command *command, int argc, char **argv)
{
    struct arena arena = {0};
    struct arguments arguments = {.options = ARENA_NEW(&arena, char *, (size_t)argc),
                                  .rights = ARENA_NEW(&arena, char *, (size_t)argc),
                                  .arena = &arena};
    struct error error;
    bool help = false;
    int status = EXIT_OK;
    if (!read_flags(command, argc, argv, &arguments, &help, &error) ||
        (!help && !check_operands(command, &arguments, &error))) {
        status = command_fail(&error, EXIT_USAGE);
        fprintf(stderr, "Usage: graderd %s %s\n", command->name, command->synopsis);
    } else if (help) {
        printf("Usage: graderd %s %s\n\n%s.\n\n%s", command->name, command->synopsis,
               command->summary, command->details);
    } else {
        status = command->run(&arguments);
    }
    arena_free(&arena);
    return status;
}

bool command_queue(const struct arguments *arguments, struct config_queue *queue,
                   struct error *error)
{
    struct arena *arena = arguments->arena;
    const char *plugin = arguments->operands[0];
    const char *path = install_find_plugin(arena, plugin, NULL, NULL, error);
    *queue = config_queue_for(install_plugin_name(arena, plugin), path);
    bool good = path != NULL;
    for (size_t i = 0; good && i < arguments->option_count; i++) {
        const char *option = arguments->options[i];
        const char *equals = strchr(option, '=');
        if (equals == NULL) {
            return error_set(error, "-o takes KEY=VALUE, not \"%s\"", option);
        }
        const char *key = arena_copy(arena, option, (size_t)(equals - option));
        good = config_queue_set(queue, (struct config_option){key, equals + 1, NULL}, error);
    }
    return good;
}

bool command_is_root(const char *path)
{
    static const char *const FOLDERS[] = {"state", "inbox", "done"};
    bool is_one = false;
    for (size_t i = 0; !is_one && i < COUNT_OF(FOLDERS); i++) {
        char *folder = path_join(path, FOLDERS[i]);
        is_one = access(folder, F_OK) == 0;
        free(folder);
    }
    return is_one;
}
