#include "remote/courier/courier.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/sealed.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DAEMON = STDIN_FILENO,
    TICK = 100,           /* milliseconds */
    ROLL_CALL_WAIT = 3000 /* for the machines to answer, once it has connected */
};

/* What only the main thread knows. */
struct watch {
    struct config_remote remote;
    struct error trouble; /* with the broker; its message is "" if there is none */
    int64_t up_since;
    int64_t checked;
    int64_t reported;
    uint64_t reconnects;
    int64_t stream_made;
    char *report; /* the last */
};

static atomic_bool has_lost_tickets;

static void on_unpublished(jsCtx *streams, jsPubAckErr *failure, void *context)
{
    (void)streams;
    (void)failure;
    (void)context;
    has_lost_tickets = true;
}

static void tell(struct dispatch dispatch, int file)
{
    if (!errand_send(DAEMON, dispatch, &file, 1)) {
        _exit(EXIT_SUCCESS);
    }
}

void courier_finish(struct courier *courier, struct charge *charge, enum errand_end end,
                    const char *reason)
{
    struct error shown;
    error_set(&shown, "%s", reason);
    tell((struct dispatch){DISPATCH_END, .number = charge->errand.number, .end = end,
                           .text = shown.message},
         end == ERRAND_DONE ? charge->reply.fd : -1);
    TAILQ_REMOVE(&courier->charges, charge, link);
    for (size_t i = 0; i < charge->file_count; i++) {
        file_close(&charge->fds[i]);
    }
    file_close(&charge->reply.fd);
    arena_free(&charge->arena);
    free(charge);
}

static struct dispatch receive(struct arena *arena, int *files, size_t room)
{
    static struct buffer message;
    struct dispatch dispatch = {0};
    if (!passing_receive(DAEMON, &message, files, room)) {
        _exit(EXIT_SUCCESS);
    }
    struct codec codec = {
        .rest = {arena_copy(arena, message.data, message.length), message.length}};
    errand_code(&codec, &dispatch);
    if (!codec_is_whole(&codec)) {
        _exit(EXIT_FAILURE);
    }
    return dispatch;
}

static void take_errand(struct courier *courier)
{
    struct charge *charge = memory_new(1, sizeof *charge);
    charge->reply.fd = -1;
    charge->fds = ARENA_NEW(&charge->arena, int, PASSING_FILE_LIMIT);
    charge->errand = receive(&charge->arena, charge->fds, PASSING_FILE_LIMIT);
    while (charge->file_count < PASSING_FILE_LIMIT && charge->fds[charge->file_count] >= 0) {
        charge->file_count++;
    }
    charge->files = ARENA_NEW(&charge->arena, struct wire_file, charge->file_count);
    struct error error;
    bool good = true;
    for (size_t i = 0; good && i < charge->file_count; i++) {
        good = digests_find(charge->fds[i], &charge->arena, &charge->files[i]) ||
               error_system(&error, "can't read it for another machine");
    }
    pthread_mutex_lock(&courier->lock);
    TAILQ_INSERT_TAIL(&courier->charges, charge, link);
    if (!good) {
        courier_finish(courier, charge, ERRAND_RETURNED, error.message);
    }
    pthread_mutex_unlock(&courier->lock);
}

static bool connect_first(struct courier *courier, struct watch *watch)
{
    static natsSubscription *subscriptions[2];
    if (!broker_connect(&courier->broker, &watch->remote, on_unpublished, &watch->trouble)) {
        return false;
    }
    char subject[sizeof WIRE_COURIER + sizeof courier->name];
    snprintf(subject, sizeof subject, WIRE_COURIER "%s", courier->name);
    if (natsConnection_Subscribe(&subscriptions[0], courier->broker.connection, subject,
                                 calls_answer, courier) != NATS_OK ||
        natsConnection_Subscribe(&subscriptions[1], courier->broker.connection, WIRE_MACHINES,
                                 roll_hear, courier) != NATS_OK) {
        _exit(EXIT_FAILURE);
    }
    natsSubscription_SetPendingLimits(subscriptions[0], -1,
                                      -1); /* each caller waits for its answer */
    return true;
}

static uint64_t count_reconnects(const struct broker *broker)
{
    natsStatistics *figures = NULL;
    uint64_t count = 0;
    if (natsStatistics_Create(&figures) == NATS_OK &&
        natsConnection_GetStats(broker->connection, figures) == NATS_OK) {
        natsStatistics_GetCounts(figures, NULL, NULL, NULL, NULL, &count);
    }
    natsStatistics_Destroy(figures);
    return count;
}

/* Whatever may have cost tickets has them all published again. One too many does no harm. */
static void check_broker(struct courier *courier, struct watch *watch)
{
    int64_t before = watch->checked;
    jsStreamInfo *stream = NULL;
    watch->checked = clock_now();
    if (!((courier->broker.connection != NULL || connect_first(courier, watch)) &&
          broker_is_up(&courier->broker, &watch->trouble) &&
          broker_find_stream(&courier->broker, &stream, &watch->trouble))) {
        watch->up_since = 0;
        return;
    }
    uint64_t reconnects = count_reconnects(&courier->broker);
    bool is_new = watch->up_since == 0 || reconnects != watch->reconnects ||
                  stream->Created != watch->stream_made;
    if (is_new) {
        watch->trouble = (struct error){0};
        watch->up_since = clock_now();
        watch->reconnects = reconnects;
        watch->stream_made = stream->Created;
        natsConnection_PublishString(courier->broker.connection, WIRE_ROLL_CALL, "");
    }
    is_new |= atomic_exchange(&has_lost_tickets, false);
    pthread_mutex_lock(&courier->lock);
    struct charge *each = NULL;
    TAILQ_FOREACH (each, &courier->charges, link) {
        if (is_new || (stream->State.Msgs == 0 && each->published < before)) {
            each->losses -= each->published != 0 && each->losses > 0;
            each->published = 0;
        }
    }
    pthread_mutex_unlock(&courier->lock);
    jsStreamInfo_Destroy(stream);
}

static void publish(const struct courier *courier, struct charge *charge)
{
    const char *subject =
        arena_format(&charge->arena, WIRE_TICKETS "%s", wire_digest_of(charge->errand.text).text);
    const char *ticket =
        arena_format(&charge->arena, "%s.%" PRId64, courier->name, charge->errand.number);
    natsStatus status =
        js_PublishAsync(courier->broker.streams, subject, ticket, (int)strlen(ticket),
                        &(jsPubOptions){.MaxWait = WIRE_SILENCE});
    charge->published = status == NATS_OK ? clock_now() : 0;
}

/* Sets `trouble` to why errands wait or are returned, if any do. */
static void place_charges(struct courier *courier, const struct watch *watch, struct error *trouble)
{
    bool is_up = watch->up_since != 0;
    bool knows_machines = !is_up || clock_now() > watch->up_since + ROLL_CALL_WAIT;
    const char *kind = NULL;
    bool has_machine = false;
    *trouble = watch->trouble;
    for (struct charge *each = TAILQ_FIRST(&courier->charges), *next = NULL; each != NULL;
         each = next) {
        next = TAILQ_NEXT(each, link);
        if (kind == NULL || !text_equal(kind, each->errand.text)) {
            kind = each->errand.text;
            has_machine = is_up && roll_has(courier, kind);
        }
        if (has_machine && each->published == 0) {
            publish(courier, each);
        } else if (!has_machine && knows_machines) {
            struct error reason = watch->trouble;
            if (is_up) {
                error_set(&reason, "no other machine has %s", kind);
            }
            if (each->errand.may_wait) {
                *trouble = reason;
            } else {
                kind = NULL;
                courier_finish(courier, each, ERRAND_RETURNED, reason.message);
            }
        }
    }
}

static void report(struct courier *courier, struct watch *watch, const char *trouble)
{
    json_t *whole = json_pack("{s:o, s:o*}", "machines", roll_list(courier), "trouble",
                              *trouble != '\0' ? json_text(trouble) : NULL);
    char *text = memory_check(json_dumps(whole, JSON_COMPACT));
    if (watch->report == NULL || !text_equal(watch->report, text)) {
        int file = sealed_copy_bytes(text, strlen(text));
        tell((struct dispatch){.type = DISPATCH_REPORT}, file);
        file_close(&file);
    }
    free(watch->report);
    watch->report = text;
    watch->reported = clock_now();
    courier->has_news = false;
    json_decref(whole);
}

void courier_run(void)
{
    static struct courier courier = {PTHREAD_MUTEX_INITIALIZER,
                                     .charges = TAILQ_HEAD_INITIALIZER(courier.charges)};
    static struct watch watch;
    static struct arena arena;
    signal(SIGINT, SIG_IGN); /* Ctrl-C and a hang-up are for the daemon to handle */
    signal(SIGHUP, SIG_IGN);
    close_range(STDERR_FILENO + 1, ~0U, 0);
    snprintf(courier.name, sizeof courier.name, "%08x%08x", randombytes_random(),
             randombytes_random());
    courier.machines = json_object();
    int files[REMOTE_FILE_COUNT];
    watch.remote = receive(&arena, files, REMOTE_FILE_COUNT).remote;
    for (size_t i = 0; i < REMOTE_FILE_COUNT; i++) {
        watch.remote.files[i] =
            files[i] >= 0 ? arena_format(&arena, "/proc/self/fd/%d", files[i]) : NULL;
    }
    for (;;) {
        if (clock_now() >= watch.checked + WIRE_PULSE) {
            check_broker(&courier, &watch);
        }
        struct error trouble;
        pthread_mutex_lock(&courier.lock);
        roll_drop_silent(&courier, watch.up_since != 0 ? clock_now() - WIRE_SILENCE : INT64_MAX);
        bool is_due = courier.has_news || clock_now() >= watch.reported + WIRE_PULSE;
        place_charges(&courier, &watch, &trouble);
        if (is_due) {
            report(&courier, &watch, trouble.message);
        }
        pthread_mutex_unlock(&courier.lock);
        if (poll(&(struct pollfd){DAEMON, POLLIN, 0}, 1, TICK) > 0) {
            take_errand(&courier);
        }
    }
}
