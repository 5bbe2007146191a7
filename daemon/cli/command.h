/* What the commands share: their table entry, their arguments, and how they complain. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "config/config.h"

enum exit_status {
    EXIT_OK = 0,
    EXIT_REFUSED = 1, /* an input was refused or failed */
    EXIT_USAGE = 2    /* a wrong call or config */
};

/* The flags that a command takes, besides --help. */
enum flag {
    FLAG_CONFIG = 1 << 0,
    FLAG_ONCE = 1 << 1,
    FLAG_OPTION = 1 << 2,
    FLAG_JSON = 1 << 3,
    FLAG_EXAMPLES = 1 << 4,
    FLAG_STUDENT = 1 << 5,
    FLAG_YES = 1 << 6,
    FLAG_DESK = 1 << 7,
    FLAG_LISTEN = 1 << 8,
    FLAG_TEACHER = 1 << 9,
    FLAG_MARKER = 1 << 10,
    FLAG_VERIFY = 1 << 11,
    FLAG_PASS_ON = 1 << 12 /* whatever follows the first operand isn't ours to read */
};

struct arguments {
    const char *config_file; /* or NULL */
    const char *examples;    /* or NULL */
    const char *student;     /* or NULL */
    const char *listen;      /* or NULL */
    bool once;
    bool desk;
    bool json;
    bool yes;
    bool verify;
    char **options; /* each KEY=VALUE */
    size_t option_count;
    char **rights; /* each ROLE=FOLDER */
    size_t right_count;
    char **operands; /* ends with NULL */
    size_t operand_count;
    struct arena *arena; /* for whatever the command needs until it ends */
};

struct command {
    const char *name; /* one word or two */
    const char *synopsis;
    const char *summary;
    const char *details; /* for --help, in lines */
    unsigned flags;
    size_t least_operands;
    size_t most_operands;
    int (*run)(const struct arguments *arguments);
};

extern const struct command WATCH_COMMAND;
extern const struct command WORK_COMMAND;
extern const struct command SOLVE_COMMAND;
extern const struct command JUDGE_COMMAND;
extern const struct command CHECK_CONFIG_COMMAND;
extern const struct command STATUS_COMMAND;
extern const struct command RETRY_COMMAND;
extern const struct command FORGET_COMMAND;
extern const struct command REBUILD_COMMAND;
extern const struct command DESK_COMMAND;
extern const struct command USER_ADD_COMMAND;
extern const struct command USER_LIST_COMMAND;
extern const struct command USER_REMOVE_COMMAND;
extern const struct command PLUGIN_NEW_COMMAND;
extern const struct command PLUGIN_CHECK_COMMAND;
extern const struct command PLUGIN_LIST_COMMAND;
extern const struct command TOOL_COMMAND;

/* Reads the arguments that follow the command's name, which is argv[0], and runs it. */
int command_run(const struct command *command, int argc, char **argv);

/* The queue that a command line's PLUGIN and -o flags describe. */
bool command_queue(const struct arguments *arguments, struct config_queue *queue,
                   struct error *error);

/* Prints the error, and returns `status`. */
int command_fail(const struct error *error, int status);

/* Prints to standard output, with what came from a file or a plugin kept to plain text. */
void command_print_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Whether an operand that could be something else names a ROOT. */
bool command_is_root(const char *path);

#endif
