#include "workers/relay.h"

#include "base/file.h"
#include "base/log.h"
#include "base/sealed.h"
#include "config/install.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    RETRY_WAIT = 2000, /* milliseconds before another courier is started */
    READS_PER_TURN = 64,
    SECRET_LIMIT = 1 << 20 /* bytes of a file that the settings name */
};

struct relay {
    uv_timer_t timer;
    bool is_patient;
    bool is_stopped;
    void (*on_change)(void *context);
    void *context;

    struct buffer settings; /* as they are sent; or empty */
    struct buffer secrets[REMOTE_FILE_COUNT];
    uint64_t digest; /* of both */

    uv_poll_t *poll; /* NULL while there is no courier */
    int socket;
    pid_t child;
    uint64_t retry_at;
    struct buffer message;

    json_t *report;
    json_t *slots; /* by kind, on all machines */
    json_t *out;   /* errands, likewise */
    TAILQ_HEAD(, errand) errands;
    int64_t count;
};

static json_int_t count_of(const json_t *counts, const char *kind)
{
    return json_integer_value(json_object_get(counts, kind));
}

static void add_to(json_t *counts, const char *kind, json_int_t more)
{
    json_object_set_new_nocheck(counts, kind, json_integer(count_of(counts, kind) + more));
}

/* Trouble gets one line when it begins, and one when it ends. */
static void take_report(struct relay *relay, json_t *report)
{
    const char *before = json_member_text(relay->report, "trouble");
    const char *trouble = json_member_text(report, "trouble");
    if (*trouble != '\0' && *before == '\0') {
        log_warning(
            "remote",
            "%s; meanwhile, queues with remote.use = yes work here, and those with only wait",
            trouble);
    } else if (*trouble == '\0' && *before != '\0' && report != NULL) {
        log_info("remote", "other machines can be used again");
    }
    json_decref(relay->report);
    relay->report = report;
    json_object_clear(relay->slots);
    const json_t *machines = json_object_get(report, "machines");
    for (size_t i = 0; i < json_array_size(machines); i++) {
        const json_t *machine = json_array_get(machines, i);
        const json_t *kinds = json_object_get(machine, "kinds");
        for (size_t j = 0; j < json_array_size(kinds); j++) {
            add_to(relay->slots, json_string_value(json_array_get(kinds, j)),
                   count_of(machine, "slots"));
        }
    }
}

static void finish(struct relay *relay, struct errand *errand, enum errand_end end,
                   const char *reason)
{
    TAILQ_REMOVE(&relay->errands, errand, link);
    add_to(relay->out, errand->kind, -1);
    buffer_free(&errand->order);
    errand->end = end;
    error_set(&errand->error, "%s", reason);
    errand->on_end(errand);
}

static void on_timer(uv_timer_t *timer);

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

static void disconnect(struct relay *relay)
{
    if (relay->poll != NULL) {
        uv_close((uv_handle_t *)relay->poll, free_handle);
        relay->poll = NULL;
    }
    file_close(&relay->socket);
    if (relay->child > 0) {
        kill(relay->child, SIGKILL);
        waitpid(relay->child, NULL, 0);
        relay->child = 0;
    }
    struct errand *each = NULL;
    TAILQ_FOREACH (each, &relay->errands, link) {
        each->is_sent = false;
    }
    uv_timer_start(&relay->timer, on_timer, 0, 0);
}

static void lose_courier(struct relay *relay)
{
    struct error error;
    error_system(&error, "can't reach " REMOTE_PROGRAM ", which talks to the broker");
    take_report(relay, json_pack("{s:o}", "trouble", json_text(error.message)));
    relay->retry_at = uv_now(relay->timer.loop) + RETRY_WAIT;
    disconnect(relay);
}

static void take_dispatch(struct relay *relay, const struct dispatch *dispatch, struct bytes file)
{
    if (dispatch->type == DISPATCH_REPORT) {
        take_report(relay, json_loadb(file.data, file.length, 0, NULL));
        return;
    }
    struct errand *errand = TAILQ_FIRST(&relay->errands);
    while (errand != NULL && errand->number != dispatch->number) {
        errand = TAILQ_NEXT(errand, link);
    }
    if (errand != NULL) {
        errand->reply = file;
        finish(relay, errand, dispatch->end, dispatch->text);
    }
}

static void receive(struct relay *relay)
{
    for (int reads = 0; reads < READS_PER_TURN && relay->poll != NULL; reads++) {
        int fd = -1;
        if (!passing_receive(relay->socket, &relay->message, &fd, 1)) {
            if (errno != EAGAIN) {
                lose_courier(relay);
            }
            return;
        }
        struct dispatch dispatch = {0};
        off_t size = lseek(fd, 0, SEEK_END);
        void *file = size > 0
                         ? mmap(NULL, (size_t)size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0)
                         : MAP_FAILED;
        file_close(&fd);
        errand_code(&(struct codec){.rest = bytes_in(&relay->message)}, &dispatch);
        take_dispatch(relay, &dispatch,
                      file != MAP_FAILED ? (struct bytes){file, (size_t)size}
                                         : (struct bytes){"", 0});
        if (file != MAP_FAILED) {
            munmap(file, (size_t)size);
        }
    }
}

static void on_ready(uv_poll_t *poll, int status, int events);

static void send_errands(struct relay *relay)
{
    int events = UV_READABLE;
    for (struct errand *each = TAILQ_FIRST(&relay->errands); each != NULL && events == UV_READABLE;
         each = TAILQ_NEXT(each, link)) {
        struct dispatch dispatch = {DISPATCH_ERRAND,
                                    .number = each->number,
                                    .may_wait = each->may_wait,
                                    .reply_limit = (int64_t)each->reply_limit,
                                    .text = each->kind,
                                    .bytes = bytes_in(&each->order)};
        each->is_sent =
            each->is_sent || errand_send(relay->socket, dispatch, each->files, each->file_count);
        if (!each->is_sent && errno != EAGAIN) {
            lose_courier(relay);
            return;
        }
        events |= each->is_sent ? 0 : UV_WRITABLE;
    }
    uv_poll_start(relay->poll, events, on_ready);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    struct relay *relay = poll->data;
    receive(relay);
    if (relay->poll != NULL && status < 0) {
        errno = -status;
        lose_courier(relay);
    } else if (relay->poll != NULL && (events & UV_WRITABLE) != 0) {
        send_errands(relay);
    }
    relay->on_change(relay->context);
}

static void connect_courier(struct relay *relay)
{
    struct arena arena = {0};
    int files[REMOTE_FILE_COUNT];
    char *command[] = {install_program(&arena, REMOTE_PROGRAM), (char *)REMOTE_COURIER, NULL};
    relay->socket = passing_connect(getenv("GRADERD_COURIER"), command, environ, &relay->child);
    bool good = relay->socket >= 0;
    for (size_t i = 0; i < REMOTE_FILE_COUNT; i++) {
        files[i] = good && relay->secrets[i].data != NULL
                       ? sealed_copy_bytes(relay->secrets[i].data, relay->secrets[i].length)
                       : -1;
    }
    if (good && passing_send(relay->socket, bytes_in(&relay->settings), files, REMOTE_FILE_COUNT)) {
        relay->poll = memory_new(1, sizeof *relay->poll);
        uv_poll_init(relay->timer.loop, relay->poll, relay->socket);
        relay->poll->data = relay;
        send_errands(relay);
    } else {
        lose_courier(relay);
    }
    for (size_t i = 0; i < REMOTE_FILE_COUNT; i++) {
        file_close(&files[i]);
    }
    arena_free(&arena);
}

/* It runs only while there is no courier. */
static void on_timer(uv_timer_t *timer)
{
    struct relay *relay = CONTAINER_OF(timer, struct relay, timer);
    bool wants_one = relay_is_on(relay) && !relay->is_stopped;
    uint64_t now = uv_now(timer->loop);
    if (wants_one && now >= relay->retry_at) {
        connect_courier(relay);
        return;
    }
    if (wants_one) {
        uv_timer_start(timer, on_timer, relay->retry_at - now, 0);
    }
    for (struct errand *each = TAILQ_FIRST(&relay->errands), *next = NULL; each != NULL;
         each = next) {
        next = TAILQ_NEXT(each, link);
        if (!wants_one || !each->may_wait) {
            finish(relay, each, relay->is_stopped ? ERRAND_CANCELLED : ERRAND_RETURNED,
                   json_member_text(relay->report, "trouble"));
        }
    }
    relay->on_change(relay->context);
}

struct relay *relay_new(uv_loop_t *loop, bool is_patient, void (*on_change)(void *context),
                        void *context)
{
    struct relay *relay = memory_new(1, sizeof *relay);
    *relay = (struct relay){.is_patient = is_patient,
                            .on_change = on_change,
                            .context = context,
                            .socket = -1,
                            .slots = json_object(),
                            .out = json_object()};
    TAILQ_INIT(&relay->errands);
    uv_timer_init(loop, &relay->timer);
    return relay;
}

static bool load_secrets(const struct config_remote *remote, struct buffer *secrets,
                         struct error *error)
{
    bool good = true;
    for (size_t i = 0; i < REMOTE_FILE_COUNT; i++) {
        buffer_free(&secrets[i]);
        good = good && (remote == NULL || remote->files[i] == NULL ||
                        file_load(remote->files[i], SECRET_LIMIT, &secrets[i], error));
    }
    return good || error_prefix(error, "[remote]");
}

bool relay_check(const struct config_remote *remote, struct error *error)
{
    struct buffer secrets[REMOTE_FILE_COUNT] = {0};
    bool good = load_secrets(remote, secrets, error);
    return load_secrets(NULL, secrets, error) && good;
}

void relay_configure(struct relay *relay, const struct config_remote *remote)
{
    struct error error;
    uint64_t before = relay->digest;
    buffer_free(&relay->settings);
    if (remote->url != NULL) {
        errand_code(&(struct codec){.output = &relay->settings},
                    &(struct dispatch){DISPATCH_SETTINGS, .remote = *remote});
    }
    if (!load_secrets(remote, relay->secrets, &error)) {
        log_warning("remote", "%s", error.message);
    }
    relay->digest =
        remote->url != NULL ? text_hash(relay->settings.data, relay->settings.length) : 0;
    for (size_t i = 0; remote->url != NULL && i < REMOTE_FILE_COUNT; i++) {
        relay->digest += text_hash(buffer_text(&relay->secrets[i]), relay->secrets[i].length);
    }
    if (relay->digest != before) {
        take_report(relay, NULL);
        relay->retry_at = 0;
        disconnect(relay);
    }
}

bool relay_is_on(const struct relay *relay)
{
    return relay != NULL && relay->settings.length > 0;
}

/* Some are on their way while the others run. */
size_t relay_width(const struct relay *relay, const char *kind)
{
    return relay_is_on(relay) ? (size_t)(3 * count_of(relay->slots, kind) + 1) / 2 : 0;
}

bool relay_has_room(const struct relay *relay, const char *kind, bool may_wait)
{
    size_t out = (size_t)count_of(relay->out, kind);
    return out < relay_width(relay, kind) || (may_wait && out == 0);
}

void relay_send(struct relay *relay, struct errand *errand)
{
    errand->number = ++relay->count;
    errand->is_sent = false;
    errand->may_wait &= relay->is_patient;
    TAILQ_INSERT_TAIL(&relay->errands, errand, link);
    add_to(relay->out, errand->kind, 1);
    if (relay->poll != NULL) {
        send_errands(relay);
    } else {
        uv_timer_start(&relay->timer, on_timer, 0, 0);
    }
}

const json_t *relay_report(const struct relay *relay)
{
    return relay->report;
}

void relay_stop(struct relay *relay)
{
    relay->is_stopped = true;
    disconnect(relay);
}

static void on_closed(uv_handle_t *timer)
{
    struct relay *relay = CONTAINER_OF(timer, struct relay, timer);
    load_secrets(NULL, relay->secrets, NULL);
    buffer_free(&relay->settings);
    buffer_free(&relay->message);
    json_decref(relay->report);
    json_decref(relay->slots);
    json_decref(relay->out);
    free(relay);
}

void relay_close(struct relay *relay)
{
    relay_stop(relay);
    uv_close((uv_handle_t *)&relay->timer, on_closed);
}
