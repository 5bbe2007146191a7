#include "service/status_socket.h"

#include "base/log.h"
#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#define SOCKET_NAME "status.sock"

enum {
    FILE_LIMIT = 5000, /* of those that will pass by themselves; as many again that are stuck */
    ANSWER_LIMIT = 64 * 1024 * 1024,
    VISITOR_LIMIT = 8,
    PATIENCE_SECONDS = 3
};

struct visitor {
    uv_pipe_t pipe;
    uv_write_t request;
    char *answer;
    struct visitor **seat;
};

struct status_socket {
    uv_pipe_t listener;
    const struct stages *stages;
    char *const *config_problem;
    char *path;
    struct visitor *seats[VISITOR_LIMIT];
    size_t visits;
};

struct key {
    char text[17];
};

static struct key key_of(const char *path)
{
    struct key key;
    snprintf(key.text, sizeof key.text, "%016" PRIx64, text_hash(path, strlen(path)));
    return key;
}

/* A socket's path can have only 107 bytes, so the folder is named by a descriptor. */
static bool reach(int fd, const struct config *config,
                  int (*action)(int fd, const struct sockaddr_un *address))
{
    int state = open(config->folders[FOLDER_STATE], O_PATH | O_DIRECTORY | O_CLOEXEC);
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/" SOCKET_NAME, state);
    bool reached = fd >= 0 && state >= 0 && action(fd, &address) == 0;
    file_close(&state);
    return reached;
}

/* Who may ask is decided by the permissions of state/. */
static int bind_anew(int fd, const struct sockaddr_un *address)
{
    unlink(address->sun_path);
    int status = bind(fd, (const struct sockaddr *)address, sizeof *address);
    return status != 0 ? status : chmod(address->sun_path, 0666);
}

static int connect_patiently(int fd, const struct sockaddr_un *address)
{
    struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    return connect(fd, (const struct sockaddr *)address, sizeof *address);
}

struct listing {
    const struct stages *stages;
    json_t *files;
    size_t passing;
    size_t stuck;
};

static void list_file(const struct intake_item *item, void *context)
{
    struct listing *listing = context;
    size_t *count = item->stuck ? &listing->stuck : &listing->passing;
    if ((item->in_line && !item->stuck) || ++*count > FILE_LIMIT) {
        return;
    }
    char *path = path_join(item->folder, item->name);
    char *reason = text_format("%s%s%s", item->reason, item->cause != 0 ? ": " : "",
                               item->cause != 0 ? strerror(item->cause) : "");
    json_object_set_new(listing->files, key_of(path).text,
                        json_pack("{s:o, s:b, s:o}", "queue",
                                  json_text(listing->stages->setup->lanes[item->lane].name),
                                  "running", item->handed_out, "reason", json_text(reason)));
    free(reason);
    free(path);
}

static void add_problem(json_t *problems, const char *what, const char *how, const char *reason)
{
    if (reason != NULL) {
        char *text = text_format("%s %s: %s", what, how, reason);
        json_array_append_new(problems, json_text(text));
        free(text);
    }
}

static char *compose_answer(const struct status_socket *server)
{
    const struct stages *stages = server->stages;
    json_t *problems = json_array();
    json_t *hooked = json_object();
    add_problem(problems, "the last reload", "failed", *server->config_problem);
    add_problem(problems, "publishing", "is paused", stages->committer.pause.reason);
    struct hooks_status hooks = stages->hooks->status(stages->hooks_self);
    add_problem(problems, hooks.title, "is paused", hooks.trouble);
    const json_t *remote = relay_report(stages->hot.relay);
    add_problem(problems, "work on other machines", "is paused",
                json_string_value(json_object_get(remote, "trouble")));
    for (size_t i = 0; i < stages->setup->lane_count; i++) {
        const struct lane *lane = &stages->setup->lanes[i];
        add_problem(problems, lane->title, "is paused", lane->pause.reason);
        if (lane->state != NULL) {
            json_object_set_new(hooked, lane->name, json_true());
        }
    }
    struct listing listing = {.stages = stages, .files = json_object()};
    intake_each(stages->hot.intake, list_file, &listing);
    json_t *answer =
        json_pack("{s:O*, s:o, s:o, s:o}", "machines", json_object_get(remote, "machines"),
                  "problems", problems, "hooked", hooked, "files", listing.files);
    char *text = memory_check(json_dumps(answer, JSON_COMPACT));
    json_decref(answer);
    return text;
}

static void on_visitor_closed(uv_handle_t *handle)
{
    struct visitor *visitor = CONTAINER_OF(handle, struct visitor, pipe);
    free(visitor->answer);
    free(visitor);
}

static void dismiss(struct visitor *visitor)
{
    if (visitor != NULL && visitor->seat != NULL) {
        *visitor->seat = NULL;
        visitor->seat = NULL;
        uv_close((uv_handle_t *)&visitor->pipe, on_visitor_closed);
    }
}

static void on_answered(uv_write_t *request, int status)
{
    (void)status;
    dismiss(CONTAINER_OF(request, struct visitor, request));
}

static void on_visit(uv_stream_t *listener, int status)
{
    struct status_socket *server = CONTAINER_OF(listener, struct status_socket, listener);
    if (status != 0) {
        return;
    }
    /* One who never reads the answer keeps a seat only until it comes round again. */
    struct visitor *visitor = memory_new(1, sizeof *visitor);
    visitor->seat = &server->seats[server->visits++ % VISITOR_LIMIT];
    dismiss(*visitor->seat);
    *visitor->seat = visitor;

    uv_stream_t *stream = (uv_stream_t *)&visitor->pipe;
    uv_pipe_init(listener->loop, &visitor->pipe, 0);
    visitor->answer = compose_answer(server);
    uv_buf_t whole = uv_buf_init(visitor->answer, (unsigned)strlen(visitor->answer));
    if (uv_accept(listener, stream) != 0 ||
        uv_write(&visitor->request, stream, &whole, 1, on_answered) != 0) {
        dismiss(visitor);
    }
}

struct status_socket *status_socket_open(uv_loop_t *loop, const struct stages *stages,
                                         char *const *config_problem)
{
    const struct config *config = stages->setup->config;
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (!reach(fd, config, bind_anew)) {
        log_warning("status", "can't make %s/" SOCKET_NAME ": %s; status won't tell why files wait",
                    config->folders[FOLDER_STATE], strerror(errno));
        file_close(&fd);
        return NULL;
    }
    struct status_socket *server = memory_new(1, sizeof *server);
    server->stages = stages;
    server->config_problem = config_problem;
    server->path = path_join(config->folders[FOLDER_STATE], SOCKET_NAME);
    uv_pipe_init(loop, &server->listener, 0);
    uv_pipe_open(&server->listener, fd);
    uv_listen((uv_stream_t *)&server->listener, VISITOR_LIMIT, on_visit);
    return server;
}

static void on_server_closed(uv_handle_t *handle)
{
    free(CONTAINER_OF(handle, struct status_socket, listener));
}

void status_socket_close(struct status_socket *server)
{
    if (server == NULL) {
        return;
    }
    for (size_t i = 0; i < VISITOR_LIMIT; i++) {
        dismiss(server->seats[i]);
    }
    unlink(server->path);
    free(server->path);
    uv_close((uv_handle_t *)&server->listener, on_server_closed);
}

json_t *status_socket_ask(const struct config *config, struct error *error)
{
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    struct buffer text = {0};
    json_t *answer = NULL;
    if (reach(fd, config, connect_patiently) && file_read(fd, ANSWER_LIMIT, &text)) {
        answer = json_loadb(buffer_text(&text), text.length, 0, NULL);
        errno = ECONNRESET;
    }
    if (answer == NULL) {
        errno = errno == EAGAIN ? ETIMEDOUT : errno;
        error_system(error, "the daemon doesn't answer");
    }
    buffer_free(&text);
    file_close(&fd);
    return answer;
}

const json_t *status_socket_find(const json_t *answer, const char *path)
{
    return json_object_get(json_object_get(answer, "files"), key_of(path).text);
}
