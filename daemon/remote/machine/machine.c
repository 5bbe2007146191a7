#include "remote/machine/machine.h"

#include "base/log.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* With no slots, it takes its leave. */
static void say_who(struct machine *machine, size_t slots)
{
    static char id[17];
    char host[HOST_NAME_MAX + 1] = "";
    json_t *kinds = json_array();
    gethostname(host, sizeof host - 1);
    char *name = text_format("%s:%d", host, (int)getpid());
    for (size_t i = 0; i < machine->offer_count; i++) {
        json_array_append_new(kinds, json_text(machine->offers[i].kind));
    }
    pthread_mutex_lock(&machine->lock);
    if (*id == '\0') {
        snprintf(id, sizeof id, "%08x%08x", randombytes_random(), randombytes_random());
    }
    json_t *who = json_pack("{s:s, s:o, s:I, s:I, s:I, s:o}", "id", id, "name", json_text(name),
                            "slots", (json_int_t)slots, "busy", (json_int_t)machine->busy, "done",
                            (json_int_t)machine->done, "kinds", kinds);
    struct ticket *each = NULL;
    TAILQ_FOREACH (each, &machine->tickets, link) {
        (slots > 0 ? natsMsg_InProgress : natsMsg_Nak)(each->message, NULL);
    }
    pthread_mutex_unlock(&machine->lock);
    char *text = memory_check(json_dumps(who, JSON_COMPACT));
    natsConnection_PublishString(machine->broker.connection, WIRE_MACHINES, text);
    free(text);
    free(name);
    json_decref(who);
}

static void on_roll_call(natsConnection *connection, natsSubscription *subscription,
                         natsMsg *message, void *context)
{
    (void)connection;
    (void)subscription;
    struct machine *machine = context;
    say_who(machine, machine->config->workers);
    natsMsg_Destroy(message);
}

static bool start_thread(void *(*run)(void *context), void *context, struct error *error)
{
    pthread_t thread;
    errno = pthread_create(&thread, NULL, run, context);
    return errno == 0 || error_system(error, "can't start a thread");
}

static bool start_work(struct machine *machine, struct error *error)
{
    static natsSubscription *roll_call;
    struct slot *slots = ARENA_NEW(&machine->config->arena, struct slot, machine->config->workers);
    bool good = natsConnection_Subscribe(&roll_call, machine->broker.connection, WIRE_ROLL_CALL,
                                         on_roll_call, machine) == NATS_OK ||
                error_set(error, "can't listen to the broker");
    for (size_t i = 0; good && i < machine->config->workers; i++) {
        slots[i].machine = machine;
        good = local_pool_open(&slots[i].pool, false, error) &&
               start_thread(slot_serve, &slots[i], error);
    }
    for (size_t i = 0; good && i < machine->offer_count; i++) {
        good = start_thread(offers_draw, &machine->offers[i], error);
    }
    return good;
}

/* Returns whether the broker can be used. Each change of that gets one line. */
static bool check_broker(struct machine *machine)
{
    static enum {
        STARTING,
        UP,
        DOWN
    } state;
    struct error error;
    if (machine->broker.connection == NULL &&
        broker_connect(&machine->broker, &machine->config->remote, NULL, &error) &&
        !start_work(machine, &error)) {
        log_error("error", "%s", error.message);
        _exit(EXIT_FAILURE);
    }
    bool is_up = machine->broker.connection != NULL && broker_is_up(&machine->broker, &error) &&
                 (state == UP || broker_find_stream(&machine->broker, NULL, &error));
    if (is_up && state != UP) {
        struct buffer kinds = {0};
        for (size_t i = 0; i < machine->offer_count; i++) {
            buffer_append_item(&kinds, machine->offers[i].kind);
        }
        log_info("ready", "ready: taking %zu task%s at once from %s, for %s",
                 machine->config->workers, text_plural(machine->config->workers),
                 machine->broker.url, buffer_text(&kinds));
        buffer_free(&kinds);
    } else if (!is_up && state != DOWN) {
        log_warning("remote", "%s; trying on", error.message);
    }
    state = is_up ? UP : DOWN;
    return is_up;
}

void machine_run(const char *config_file, const char *url)
{
    static struct machine machine = {.company = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
                                     .lock = PTHREAD_MUTEX_INITIALIZER,
                                     .changed = PTHREAD_COND_INITIALIZER,
                                     .tickets = TAILQ_HEAD_INITIALIZER(machine.tickets)};
    struct error error;
    machine.config = config_load_for_work(config_file, url, &error);
    if (machine.config == NULL || !relay_check(&machine.config->remote, &error) ||
        !offers_find(&machine, &error)) {
        log_error("error", "%s", error.message);
        return;
    }
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGINT);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    bool is_up = false;
    do {
        is_up = check_broker(&machine);
        if (is_up) {
            say_who(&machine, machine.config->workers);
        }
        cache_expire();
    } while (sigtimedwait(&endings, NULL, &(struct timespec){WIRE_PULSE / 1000, 0}) < 0);
    if (is_up) {
        say_who(&machine, 0);
        natsConnection_FlushTimeout(machine.broker.connection, BROKER_PATIENCE);
    }
    log_info("stopped", "stopped");
    _exit(EXIT_SUCCESS); /* its workers and judges die with it */
}
