#include "judge/programs/connection.h"

#include "base/file.h"
#include "config/install.h"
#include "judge/programs/yaml.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static bool lose(struct error *error, const char *words)
{
    error_system(error, "%s", words);
    error->status = FAULT_MACHINE;
    return false;
}

bool connection_open(struct judge *judge, struct words folders, int64_t memory,
                     struct connection *connection, struct error *error)
{
    struct arena *arena = &judge->arena;
    const char *path = getenv("GRADERD_RUNNER");
    *connection = (struct connection){0};
    connection->socket =
        passing_connect(path, (char *[]){install_program(arena, RUNNER_PROGRAM), NULL},
                        (char *[]){NULL}, &connection->runner);
    if (connection->socket < 0) {
        return lose(error, arena_format(arena, "can't reach %s",
                                        path != NULL && *path != '\0' ? path : RUNNER_PROGRAM));
    }
    struct box_order order = {RUNNER_PROTOCOL, folders,
                              yaml_words(json_object_get(judge->settings, "hidden"), arena),
                              memory};
    struct run_report report;
    messages_code_box(&(struct codec){.output = &connection->message}, &order);
    return (passing_send(connection->socket, bytes_in(&connection->message), NULL, 0) ||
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
    if (connection->message.length > PASSING_SIZE_LIMIT) {
        return error_status(error, FAULT_STUDENT, "the names of its files are too long");
    }
    return passing_send(connection->socket, bytes_in(&connection->message), files,
                        RUN_FILE_COUNT) ||
           lose(error, "can't reach the runner");
}

void connection_signal(struct connection *connection, enum run_signal signal)
{
    passing_send(connection->socket, (struct bytes){&(char){(char)signal}, 1}, NULL, 0);
}

bool connection_await(struct connection *connection, struct run_report *report, struct error *error)
{
    if (!passing_receive(connection->socket, &connection->message, NULL, 0)) {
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
