#include "judge/programs/connection.h"

#include "base/file.h"
#include "config/install.h"
#include "judge/programs/yaml.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static bool lose(struct error *error, const char *words)
{
    error_system(error, "%s", words);
    error->status = FAULT_MACHINE;
    return false;
}

static bool reach(struct connection *connection, const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    connection->socket = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
    return connection->socket >= 0 &&
           connect(connection->socket, (struct sockaddr *)&address, sizeof address) == 0;
}

static bool start(struct connection *connection, char *program)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return false;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    int failure = posix_spawn(&connection->runner, program, &actions, NULL,
                              (char *[]){program, NULL}, (char *[]){NULL});
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    connection->socket = ends[0];
    errno = failure;
    return failure == 0;
}

bool connection_open(struct judge *judge, struct words folders, int64_t memory,
                     struct connection *connection, struct error *error)
{
    struct arena *arena = &judge->arena;
    const char *path = getenv("GRADERD_RUNNER");
    *connection = (struct connection){.socket = -1};
    bool is_own = path == NULL || *path == '\0';
    if (is_own ? !start(connection, install_program(arena, RUNNER_PROGRAM))
               : !reach(connection, path)) {
        return lose(error, is_own ? "can't start " RUNNER_PROGRAM
                                  : arena_format(arena, "can't reach the runner at %s", path));
    }
    struct box_order order = {RUNNER_PROTOCOL, folders,
                              yaml_words(json_object_get(judge->settings, "hidden"), arena),
                              memory};
    struct run_report report;
    messages_code_box(&(struct codec){.output = &connection->message}, &order);
    return (messages_send(connection->socket, bytes_in(&connection->message), NULL) ||
            lose(error, "can't reach the runner")) &&
           connection_await(connection, &report, error);
}

void connection_close(struct connection *connection)
{
    file_close(&connection->socket);
    if (connection->runner > 0) {
        TEMP_FAILURE_RETRY(waitpid(connection->runner, NULL, 0));
    }
    buffer_free(&connection->message);
    connection->runner = 0;
}

bool connection_start(struct connection *connection, struct run_order order,
                      const int files[RUN_FILE_COUNT], struct error *error)
{
    buffer_resize(&connection->message, 0);
    messages_code_run(&(struct codec){.output = &connection->message}, &order);
    if (connection->message.length > RUNNER_MESSAGE_LIMIT) {
        return error_status(error, FAULT_STUDENT, "the names of its files are too long");
    }
    return messages_send(connection->socket, bytes_in(&connection->message), files) ||
           lose(error, "can't reach the runner");
}

void connection_signal(struct connection *connection, enum run_signal signal)
{
    messages_send(connection->socket, (struct bytes){&(char){(char)signal}, 1}, NULL);
}

bool connection_await(struct connection *connection, struct run_report *report, struct error *error)
{
    if (!messages_receive(connection->socket, &connection->message, NULL)) {
        return lose(error, "the runner has gone");
    }
    struct codec codec = {.rest = bytes_in(&connection->message)};
    *report = (struct run_report){0};
    messages_code_report(&codec, report);
    if (!codec_is_whole(&codec) || report->end == RUN_TROUBLE) {
        return error_status(error, FAULT_MACHINE, "the runner: %s",
                            codec_is_whole(&codec) ? report->trouble : "it talks nonsense");
    }
    return report->end != RUN_UNSTARTED || error_set(error, "%s", report->trouble);
}
