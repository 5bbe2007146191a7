/* `desk` and `user`, which the desk's program carries out. */
#include "cli/desk.h"

#include "base/file.h"
#include "cli/program.h"
#include "config/install.h"
#include "desk/calling.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* `words` end with NULL. Returns only on failure. */
static int become_desk(const struct arguments *arguments, const char *action, const char *root,
                       const char *const *words)
{
    struct error error;
    struct config *config = config_load(arguments->config_file, root, &error);
    const char *path = install_program(arguments->arena, DESK_PROGRAM);
    size_t count = 0;
    while (words[count] != NULL) {
        count++;
    }
    const char **call = ARENA_NEW(arguments->arena, const char *, DESK_FIRST_WORD + count + 1);
    call[0] = path;
    call[DESK_ACTION] = action;
    call[DESK_CONFIG] = arguments->config_file != NULL ? arguments->config_file : "";
    call[DESK_ROOT] = root != NULL ? root : "";
    for (size_t i = 0; i < count; i++) {
        call[DESK_FIRST_WORD + i] = words[i];
    }
    int program = config != NULL ? program_open(path, config, &error) : -1;
    if (program >= 0 && fexecve(program, (char **)call, environ) != 0) {
        error_system(&error, "can't start %s", path);
    }
    config_free(config);
    return command_fail(&error, EXIT_USAGE);
}

static int serve(const struct arguments *arguments, const char *ready)
{
    return become_desk(
        arguments, DESK_SERVE, arguments->operands[0],
        (const char *[]){arguments->listen != NULL ? arguments->listen : "", ready, NULL});
}

pid_t desk_start(const struct arguments *arguments)
{
    int ready[2] = {-1, -1};
    pid_t desk = pipe2(ready, O_CLOEXEC) == 0 ? fork() : -1;
    if (desk == 0) {
        _exit(serve(arguments, arena_format(arguments->arena, "%d", dup(ready[1]))));
    }
    if (desk < 0) {
        struct error error;
        error_system(&error, "can't start the desk");
        command_fail(&error, EXIT_USAGE);
    }
    file_close(&ready[1]);
    bool is_ready = desk > 0 && read(ready[0], &(char){0}, 1) == 1;
    file_close(&ready[0]);
    if (desk > 0 && !is_ready) {
        desk_stop(desk);
    }
    return is_ready ? desk : -1;
}

void desk_stop(pid_t desk)
{
    kill(desk, SIGTERM);
    waitpid(desk, NULL, 0);
}

static int run_desk(const struct arguments *arguments)
{
    return serve(arguments, "");
}

static const char *root_before_name(const struct arguments *arguments)
{
    return arguments->operand_count > 1 ? arguments->operands[0] : NULL;
}

static int add_user(const struct arguments *arguments)
{
    const char **words = ARENA_NEW(arguments->arena, const char *, arguments->right_count + 2);
    words[0] = arguments->operands[arguments->operand_count - 1];
    for (size_t i = 0; i < arguments->right_count; i++) {
        words[i + 1] = arguments->rights[i];
    }
    return become_desk(arguments, DESK_ADD, root_before_name(arguments), words);
}

static int list_users(const struct arguments *arguments)
{
    return become_desk(arguments, DESK_LIST, arguments->operands[0], (const char *[]){NULL});
}

static int remove_user(const struct arguments *arguments)
{
    return become_desk(arguments, DESK_REMOVE, root_before_name(arguments),
                       (const char *[]){arguments->operands[arguments->operand_count - 1], NULL});
}

const struct command DESK_COMMAND = {
    .name = "desk",
    .synopsis = "[ROOT] [-c FILE] [--listen HOST:PORT]",
    .summary = "Serve the web pages on which teachers print, upload, review and mark",
    .details =
        "It prints a link that opens them with every right. The daemon must run too, as it does\n"
        "with graderd watch --desk. Any other address than a loopback one takes TLS, which\n"
        "[desk] in the config sets up.\n"
        "\n"
        "  -c, --config FILE       read this config\n"
        "      --listen HOST:PORT  instead of 127.0.0.1:8780; port 0 is any that is free\n",
    .flags = FLAG_CONFIG | FLAG_LISTEN,
    .most_operands = 1,
    .run = run_desk,
};

const struct command USER_ADD_COMMAND = {
    .name = "user add",
    .synopsis = "[ROOT] [-c FILE] NAME [--teacher FOLDER]... [--marker FOLDER]...",
    .summary = "Make or change an account of the desk",
    .details =
        "It asks for a password, or reads one from standard input, and prints a token for\n"
        "scripts. An account that exists gets these folders in place of its own; with an empty\n"
        "password it keeps its password, its token and its sessions.\n"
        "\n"
        "  -c, --config FILE     read this config\n"
        "      --teacher FOLDER  may do everything in and below it, such as omr/physics, or /\n"
        "      --marker FOLDER   may mark written answers there, and sees no names\n",
    .flags = FLAG_CONFIG | FLAG_TEACHER | FLAG_MARKER,
    .least_operands = 1,
    .most_operands = 2,
    .run = add_user,
};

const struct command USER_LIST_COMMAND = {
    .name = "user list",
    .synopsis = "[ROOT] [-c FILE]",
    .summary = "List the desk's accounts, with their folders",
    .details = "  -c, --config FILE  read this config\n",
    .flags = FLAG_CONFIG,
    .most_operands = 1,
    .run = list_users,
};

const struct command USER_REMOVE_COMMAND = {
    .name = "user remove",
    .synopsis = "[ROOT] [-c FILE] NAME",
    .summary = "Remove an account, which ends its sessions at once",
    .details = "What it decided stays.\n\n  -c, --config FILE  read this config\n",
    .flags = FLAG_CONFIG,
    .least_operands = 1,
    .most_operands = 2,
    .run = remove_user,
};
