/* One errand after another: claim it, fetch its files, do it, and deliver the reply. */
#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "lib/text.h"
#include "remote/machine/machine.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    CALL_PATIENCE = 20000,   /* milliseconds for one answer, behind others' chunks on a slow link */
    OUTAGE_PATIENCE = 30000, /* for the broker to come back */
    COURIER_PATIENCE = 3000, /* for a courier to follow it */
    RETRY_WAIT = 100,
    REST = 5000
};

struct call slot_call(struct slot *slot, struct call call, struct arena *arena)
{
    natsConnection *connection = slot->machine->broker.connection;
    call.number = slot->number;
    struct bytes asked = wire_encode(call, arena);
    int64_t began = clock_now();
    int64_t absent_since = 0;
    for (;;) {
        natsMsg *message = NULL;
        natsStatus status =
            natsConnection_Status(connection) != NATS_CONN_STATUS_CONNECTED
                ? NATS_CONNECTION_DISCONNECTED
                : natsConnection_Request(&message, connection, slot->courier, asked.data,
                                         (int)asked.length, CALL_PATIENCE);
        if (status == NATS_OK) {
            struct bytes bytes = broker_bytes(message);
            bytes.data = arena_copy(arena, bytes.data, bytes.length);
            natsMsg_Destroy(message);
            return wire_decode(bytes, arena, &call) && call.type >= CALL_GRANTED
                       ? call
                       : (struct call){.type = CALL_GIVE_BACK};
        }
        absent_since = status != NATS_NO_RESPONDERS ? 0
                       : absent_since != 0          ? absent_since
                                                    : clock_now();
        /* A courier that comes back publishes its tickets again. */
        if (absent_since != 0 &&
            (call.type == CALL_CLAIM || clock_now() > absent_since + COURIER_PATIENCE)) {
            return (struct call){.type = CALL_OVER};
        }
        if (call.type == CALL_CLAIM || clock_now() > began + OUTAGE_PATIENCE) {
            return (struct call){.type = CALL_GIVE_BACK};
        }
        nats_Sleep(RETRY_WAIT);
    }
}

static enum call_type deliver(struct slot *slot, struct error *error)
{
    struct call call = {CALL_DELIVER, .claim = slot->claim.claim,
                        .size = lseek(slot->reply, 0, SEEK_END)};
    enum call_type answer = CALL_GRANTED;
    size_t room = call.size < WIRE_CHUNK ? (size_t)call.size : WIRE_CHUNK;
    char *chunk = ARENA_NEW(&slot->arena, char, room);
    do {
        struct arena arena = {0};
        ssize_t length = pread(slot->reply, chunk, room, call.offset);
        if (length <= 0) {
            error_system(error, "can't read its own answer");
            return CALL_DECLINE;
        }
        call.bytes = (struct bytes){chunk, (size_t)length};
        answer = slot_call(slot, call, &arena).type;
        call.offset += length;
        arena_free(&arena);
    } while (answer == CALL_GRANTED && call.offset < call.size);
    return answer;
}

static enum call_type carry_out(struct slot *slot, struct error *error)
{
    enum call_type answer = CALL_DECLINE;
    size_t count = 0;
    error_set(error, "its order makes no sense");
    slot->files = ARENA_NEW(&slot->arena, int, slot->claim.file_count);
    while (count < slot->claim.file_count && count < PASSING_FILE_LIMIT &&
           (slot->files[count] = cache_open(slot, count, &answer, error)) >= 0) {
        count++;
    }
    if (count > 0 && count == slot->claim.file_count) {
        slot->reply = wire_open_scratch(INT64_MAX);
        bool good = slot->reply >= 0 ? (slot->offer->judges ? judging_do : tasks_do)(slot, error)
                                     : error_system(error, "can't make a scratch file");
        answer = good ? deliver(slot, error) : CALL_DECLINE;
        file_close(&slot->reply);
    }
    while (count > 0) {
        file_close(&slot->files[--count]);
    }
    return answer;
}

static enum call_type decline(struct slot *slot, struct offer *offer, struct error *error)
{
    log_warning("remote", "can't do a task for %s: %s", offer->kind, error->message);
    pthread_mutex_lock(&slot->machine->lock);
    offer->rests_until = clock_now() + REST;
    pthread_mutex_unlock(&slot->machine->lock);
    error_prefix(error, "another machine can't do it");
    return slot_call(slot,
                     (struct call){CALL_DECLINE, .bytes = {error->message, strlen(error->message)}},
                     &slot->arena)
        .type;
}

/* Returns whether the ticket is spent. */
static bool take(struct slot *slot, const struct ticket *ticket)
{
    pthread_rwlock_t *company = &slot->machine->company;
    struct bytes bytes = broker_bytes(ticket->message);
    char *number = arena_copy(&slot->arena, bytes.data, bytes.length);
    const char *courier = strsep(&number, ".");
    if (number == NULL || !text_is_word(courier, "", NAME_MAX)) {
        return true;
    }
    slot->offer = ticket->offer;
    slot->courier = arena_format(&slot->arena, WIRE_COURIER "%s", courier);
    slot->number = strtoll(number, NULL, 10);
    pthread_rwlock_rdlock(company);
    slot->claim = slot_call(slot, (struct call){.type = CALL_CLAIM}, &slot->arena);
    if (slot->claim.type == CALL_RUN_ALONE) {
        pthread_rwlock_unlock(company);
        pthread_rwlock_wrlock(company);
        slot->claim = slot_call(slot, (struct call){CALL_CLAIM, .is_alone = true}, &slot->arena);
    }
    struct error error;
    enum call_type answer =
        slot->claim.type == CALL_GRANTED ? carry_out(slot, &error) : slot->claim.type;
    pthread_rwlock_unlock(company);
    return (answer == CALL_DECLINE ? decline(slot, ticket->offer, &error) : answer) == CALL_OVER;
}

static struct ticket *await_ticket(struct machine *machine)
{
    for (;;) {
        struct ticket *each = NULL;
        TAILQ_FOREACH (each, &machine->tickets, link) {
            if (!each->has_slot) {
                return each;
            }
        }
        pthread_cond_wait(&machine->changed, &machine->lock);
    }
}

void *slot_serve(void *context)
{
    struct slot *slot = context;
    struct machine *machine = slot->machine;
    pthread_mutex_lock(&machine->lock);
    for (;;) {
        struct ticket *ticket = await_ticket(machine);
        ticket->has_slot = true;
        ticket->offer->is_waiting = false;
        machine->busy++;
        pthread_cond_broadcast(&machine->changed);
        pthread_mutex_unlock(&machine->lock);

        slot->claim = (struct call){0};
        bool is_spent = take(slot, ticket);
        bool was_done = is_spent && slot->claim.type == CALL_GRANTED;
        arena_free(&slot->arena);

        pthread_mutex_lock(&machine->lock);
        (is_spent ? natsMsg_Ack : natsMsg_Nak)(ticket->message, NULL);
        TAILQ_REMOVE(&machine->tickets, ticket, link);
        natsMsg_Destroy(ticket->message);
        free(ticket);
        machine->busy--;
        machine->done += was_done;
        pthread_cond_broadcast(&machine->changed);
    }
    return NULL;
}
