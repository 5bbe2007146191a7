/* What this machine can do, and the drawing of tickets for it. */
#include "base/clock.h"
#include "base/log.h"
#include "config/install.h"
#include "judge/calling.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "remote/machine/machine.h"
#include "workers/loading.h"

#include <unistd.h>

enum {
    NANOSECONDS = 1000000, /* in a millisecond */
    DRAWER_LIMIT = 4096,   /* machines that wait for one kind */
    TICKET_LIMIT = 1 << 20,
    RETRY_WAIT = 250 /* milliseconds */
};

/* Of two plugins with one name and version, the first stands. */
static void add(struct machine *machine, struct offer offer)
{
    for (size_t i = 0; i < machine->offer_count; i++) {
        if (text_equal(machine->offers[i].kind, offer.kind)) {
            return;
        }
    }
    machine->offers =
        arena_extend(&machine->config->arena, machine->offers, machine->offer_count, sizeof offer);
    machine->offers[machine->offer_count++] = offer;
}

bool offers_find(struct machine *machine, struct error *error)
{
    struct config *config = machine->config;
    struct local_pool pool;
    if (!local_pool_open(&pool, false, error)) {
        return false;
    }
    for (const struct config_queue *queue = config->queues;
         queue < config->queues + config->queue_count; queue++) {
        struct solver *plugin =
            queue->plugin != NULL ? loading_run(&pool, queue, LOADING_DESCRIBE, error) : NULL;
        size_t before = machine->offer_count;
        if (plugin != NULL) {
            add(machine, (struct offer){machine, plugin->kind, .plugin = plugin});
        } else if (queue->plugin != NULL) {
            log_warning("remote", "%s", error->message);
        }
        solver_release(machine->offer_count == before ? plugin : NULL);
    }
    local_pool_close(&pool);
    if (access(install_program(&config->arena, JUDGE_PROGRAM), X_OK) == 0) {
        for (size_t i = 0, count = machine->offer_count; i < count; i++) {
            const struct solver *plugin = machine->offers[i].plugin;
            add(machine,
                (struct offer){machine, arena_format(&config->arena, JUDGE_KIND_WITH, plugin->kind),
                               plugin, .judges = true});
        }
        add(machine, (struct offer){machine, JUDGE_KIND, .judges = true});
    }
    return machine->offer_count > 0 ||
           error_set(error, "there is neither a plugin nor the judge here");
}

/* It is made apart from the subscription, or the library would delete it with that. */
static bool find_consumer(const struct broker *broker, const char *name, const char *subject)
{
    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = name;
    config.FilterSubject = subject;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = (int64_t)WIRE_SILENCE * NANOSECONDS;
    config.MaxWaiting = DRAWER_LIMIT;
    config.MaxAckPending = TICKET_LIMIT;
    return natsConnection_Status(broker->connection) == NATS_CONN_STATUS_CONNECTED &&
           (js_AddConsumer(NULL, broker->streams, WIRE_STREAM, &config, NULL, NULL) == NATS_OK);
}

static void await_free_slot(struct offer *offer)
{
    struct machine *machine = offer->machine;
    pthread_mutex_lock(&machine->lock);
    while (offer->is_waiting || machine->busy == machine->config->workers) {
        pthread_cond_wait(&machine->changed, &machine->lock);
    }
    int64_t rest = offer->rests_until - clock_now();
    pthread_mutex_unlock(&machine->lock);
    if (rest > 0) {
        nats_Sleep(rest);
    }
}

static void hand_over(struct offer *offer, natsMsg *message)
{
    struct machine *machine = offer->machine;
    struct ticket *ticket = memory_new(1, sizeof *ticket);
    *ticket = (struct ticket){message, .offer = offer};
    pthread_mutex_lock(&machine->lock);
    offer->is_waiting = true;
    TAILQ_INSERT_TAIL(&machine->tickets, ticket, link);
    pthread_cond_broadcast(&machine->changed);
    pthread_mutex_unlock(&machine->lock);
}

void *offers_draw(void *context)
{
    struct offer *offer = context;
    const struct broker *broker = &offer->machine->broker;
    struct wire_digest name = wire_digest_of(offer->kind);
    char *subject = text_format(WIRE_TICKETS "%s", name.text);
    natsSubscription *subscription = NULL;
    jsSubOptions options;
    jsSubOptions_Init(&options);
    options.Stream = WIRE_STREAM;
    options.Consumer = name.text;
    for (natsStatus status = NATS_ERR;;) {
        await_free_slot(offer);
        /* When nothing comes, it may be because the broker has lost all that it had. */
        if (status != NATS_OK && (!find_consumer(broker, name.text, subject) ||
                                  (subscription == NULL &&
                                   js_PullSubscribe(&subscription, broker->streams, subject,
                                                    name.text, NULL, &options, NULL) != NATS_OK))) {
            nats_Sleep(RETRY_WAIT);
            continue;
        }
        natsMsgList drawn = {0};
        status = natsSubscription_Fetch(&drawn, subscription, 1, BROKER_PATIENCE, NULL);
        for (int i = 0; i < drawn.Count; i++) {
            hand_over(offer, drawn.Msgs[i]);
            drawn.Msgs[i] = NULL;
        }
        natsMsgList_Destroy(&drawn);
        if (status != NATS_OK && status != NATS_TIMEOUT) {
            nats_Sleep(RETRY_WAIT);
        }
    }
    return NULL;
}
