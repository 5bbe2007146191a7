#include "desk/http/server.h"

#include "base/file.h"
#include "base/log.h"
#include "base/units.h"
#include "desk/folders/inbox.h"
#include "desk/http/guard.h"
#include "desk/http/routes.h"
#include "lib/text.h"

#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    CONNECTION_LIMIT = 1000,
    CONNECTIONS_PER_ADDRESS = 300, /* a browser opens six, and a school may share an address */
    IDLE_LIMIT = 60,               /* seconds */
    HEADERS_LIMIT = 64 << 10,      /* bytes; half is also what an upload is read by */
    JSON_LIMIT = 1 << 20,          /* bytes */
    PEM_LIMIT = 1 << 20,
    STACK_SIZE = 1 << 20
};

struct server {
    struct MHD_Daemon *daemon;
    char *address;
    struct buffer certificate;
    struct buffer key;
};

static uint64_t size_limit(const struct request *request)
{
    return request->route != NULL && request->route->takes_file
               ? request->desk->settings->max_upload
               : JSON_LIMIT;
}

static bool check_size(struct request *request, uint64_t size)
{
    return size <= size_limit(request) ||
           reply_refusal(request, MHD_HTTP_CONTENT_TOO_LARGE, "the desk takes at most %s at once",
                         units_size(size_limit(request)).text);
}

/* Returns whether a body follows. */
static bool begin(struct request *request, const char *method, const char *url)
{
    const char *length = request_header(request, "Content-Length");
    uint64_t size = length != NULL ? strtoull(length, NULL, 10) : 0;
    if (guard_admit(request) && routes_admit(request, method, url) && check_size(request, size) &&
        request->route->takes_file) {
        inbox_begin_upload(request);
    }
    return size > 0 || request_header(request, "Transfer-Encoding") != NULL;
}

/* Nothing can be said in the middle of a body, so after a refusal the rest is read and dropped. */
static bool receive(struct request *request, const char *data, size_t length)
{
    request->received += length;
    if (request->response == NULL && check_size(request, request->received)) {
        if (request->upload != NULL) {
            inbox_receive(request, data, length);
        } else {
            buffer_append(&request->body, data, length);
        }
    }
    return request->received <= JSON_LIMIT || request->received / 2 <= size_limit(request);
}

static void handle(struct request *request)
{
    if (text_equal(request->route->method, MHD_HTTP_METHOD_POST)) {
        request->json = json_loadb(buffer_text(&request->body), request->body.length, 0, NULL);
        if (!json_is_object(request->json)) {
            reply_refusal(request, MHD_HTTP_BAD_REQUEST, "the body must be a JSON object");
            return;
        }
    }
    request->route->handle(request);
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *connection, const char *url,
                                  const char *method, const char *version, const char *data,
                                  size_t *length, void **state)
{
    (void)version;
    struct request *request = *state;
    if (request == NULL) {
        struct desk *desk = context;
        request = *state = memory_new(1, sizeof *request);
        *request = (struct request){desk, desk->config, .connection = connection};
        /* An answer at this point closes the connection, and spares the client its body. */
        if (!begin(request, method, url) || request->response == NULL) {
            return MHD_YES;
        }
    } else if (*length > 0) {
        bool goes_on = receive(request, data, *length);
        *length = 0;
        return goes_on ? MHD_YES : MHD_NO;
    } else if (request->response == NULL) {
        handle(request);
    }
    return MHD_queue_response(connection, request->status, request->response);
}

static void on_end(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode code)
{
    (void)context;
    (void)connection;
    (void)code;
    struct request *request = *state;
    if (request != NULL) {
        if (request->response != NULL) {
            MHD_destroy_response(request->response);
        }
        inbox_end_upload(request);
        json_decref(request->json);
        buffer_free(&request->body);
        arena_free(&request->arena);
        free(request);
    }
}

static int open_listener(const struct config_desk *settings, struct error *error)
{
    struct addrinfo *found = NULL;
    int status = getaddrinfo(settings->host, settings->port,
                             &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (status != 0) {
        error_set(error, "can't listen on %s: %s", settings->host, gai_strerror(status));
        return -1;
    }
    int fd = -1;
    if (!guard_address(found->ai_addr).is_loopback && settings->certificate == NULL &&
        settings->proxy == NULL) {
        error_set(error,
                  "other machines can reach %s, so the desk needs TLS there: give [desk] in the "
                  "config a certificate and a private_key, or a proxy and its url",
                  settings->host);
    } else if ((fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0)) < 0 ||
               setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
               bind(fd, found->ai_addr, found->ai_addrlen) != 0 || listen(fd, SOMAXCONN) != 0) {
        error_system(error, "can't listen on %s:%s, so choose another with --listen",
                     settings->host, settings->port);
        file_close(&fd);
    }
    freeaddrinfo(found);
    return fd;
}

static char *describe_address(const struct config_desk *settings, int listener)
{
    struct address own = guard_own_address(listener);
    const char *host = own.is_any ? "localhost" : settings->host;
    bool is_bracketed = strchr(host, ':') != NULL;
    return settings->url != NULL
               ? text_copy(settings->url)
               : text_format("http%s://%s%s%s:%s", settings->certificate != NULL ? "s" : "",
                             is_bracketed ? "[" : "", host, is_bracketed ? "]" : "", own.port);
}

static struct MHD_Daemon *start_daemon(struct desk *desk, struct server *server, int listener)
{
    bool has_tls = desk->settings->certificate != NULL;
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, listener, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, CONNECTION_LIMIT, NULL},
        {MHD_OPTION_PER_IP_CONNECTION_LIMIT,
         desk->settings->proxy == NULL ? CONNECTIONS_PER_ADDRESS : 0, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_LIMIT, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, HEADERS_LIMIT, NULL},
        {MHD_OPTION_THREAD_STACK_SIZE, STACK_SIZE, NULL},
        {has_tls ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0, server->certificate.data},
        {MHD_OPTION_HTTPS_MEM_KEY, 0, server->key.data},
        {MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)"NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2"},
        {MHD_OPTION_END, 0, NULL}};
    /* A connection has a socket, and perhaps a file and its folder. */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    }
    return MHD_start_daemon(MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD |
                                MHD_USE_ITC | (has_tls ? MHD_USE_TLS : 0),
                            0, NULL, NULL, on_request, desk, MHD_OPTION_NOTIFY_COMPLETED, on_end,
                            NULL, MHD_OPTION_ARRAY, options, MHD_OPTION_END);
}

struct server *server_start(struct desk *desk, struct error *error)
{
    const struct config_desk *settings = desk->settings;
    struct server *server = memory_new(1, sizeof *server);
    bool is_ready = settings->certificate == NULL ||
                    (file_load(settings->certificate, PEM_LIMIT, &server->certificate, error) &&
                     file_load(settings->private_key, PEM_LIMIT, &server->key, error));
    int listener = is_ready ? open_listener(settings, error) : -1;
    if (listener >= 0) {
        server->address = describe_address(settings, listener);
        server->daemon = start_daemon(desk, server, listener);
    }
    if (listener >= 0 && server->daemon == NULL) {
        error_set(error, "can't start the desk%s",
                  settings->certificate != NULL
                      ? ": its certificate and private_key must be a pair, in PEM, with no password"
                      : "");
    }
    if (server->daemon == NULL) {
        server_stop(server);
        return NULL;
    }
    return server;
}

const char *server_address(const struct server *server)
{
    return server->address;
}

void server_stop(struct server *server)
{
    if (server->daemon != NULL) {
        MHD_stop_daemon(server->daemon);
    }
    buffer_free(&server->certificate);
    buffer_free(&server->key);
    free(server->address);
    free(server);
}
