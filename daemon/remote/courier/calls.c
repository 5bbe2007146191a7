/* What machines ask of the courier. They can read the files of an open errand, and answer it. */
#include "base/file.h"
#include "remote/courier/courier.h"

#include <unistd.h>

enum {
    /* Others may have been lost with it at first, so from then on it runs by itself. */
    LOSSES_IN_COMPANY = 2,
    LOSS_LIMIT = 5,
    REFUSAL_LIMIT = 3
};

static struct call claim(struct courier *courier, struct charge *charge, const struct call *call)
{
    if (charge->losses == LOSS_LIMIT) {
        struct error error;
        error_set(&error,
                  "tried %d times: each machine that took it died, or was cut off, while it ran",
                  LOSS_LIMIT);
        courier_finish(courier, charge, ERRAND_FATAL, error.message);
        return (struct call){.type = CALL_OVER};
    }
    if (charge->losses >= LOSSES_IN_COMPANY && !call->is_alone) {
        return (struct call){.type = CALL_RUN_ALONE};
    }
    charge->losses++;
    return (struct call){CALL_GRANTED, .claim = ++charge->claims, .files = charge->files,
                         .file_count = charge->file_count, .bytes = charge->errand.bytes};
}

static struct call fetch(struct courier *courier, struct charge *charge, const struct call *call)
{
    static char chunk[WIRE_CHUNK]; /* one thread has all calls */
    if (call->file >= charge->file_count) {
        return (struct call){.type = CALL_GIVE_BACK};
    }
    ssize_t length = pread(charge->fds[call->file], chunk, sizeof chunk, call->offset);
    if (length < 0) {
        struct error error;
        error_system(&error, "can't read it for another machine");
        courier_finish(courier, charge, ERRAND_RETURNED, error.message);
        return (struct call){.type = CALL_OVER};
    }
    return (struct call){CALL_GRANTED, .bytes = {chunk, (size_t)length}};
}

static struct call decline(struct courier *courier, struct charge *charge, const char *reason)
{
    charge->losses -= charge->losses > 0;
    if (++charge->refusals < REFUSAL_LIMIT) {
        return (struct call){.type = CALL_GIVE_BACK};
    }
    courier_finish(courier, charge, ERRAND_RETURNED, reason);
    return (struct call){.type = CALL_OVER};
}

/* A chunk may come twice, and two machines may answer at once: then the last to begin goes on. */
static struct call deliver(struct courier *courier, struct charge *charge, const struct call *call)
{
    int64_t length = (int64_t)call->bytes.length;
    if (call->size > charge->errand.reply_limit || call->offset > call->size - length) {
        return decline(courier, charge, "another machine's answer made no sense");
    }
    if (call->offset == 0) {
        file_close(&charge->reply.fd);
        charge->reply.claim = call->claim;
        charge->reply.fd = wire_open_scratch(call->size);
        charge->reply.length = 0;
    }
    if (call->claim != charge->reply.claim || call->offset > charge->reply.length) {
        return (struct call){.type = CALL_GIVE_BACK};
    }
    if (charge->reply.fd < 0 ||
        pwrite(charge->reply.fd, call->bytes.data, call->bytes.length, call->offset) != length) {
        struct error error;
        error_system(&error, "can't take another machine's answer");
        courier_finish(courier, charge, ERRAND_RETURNED, error.message);
        return (struct call){.type = CALL_OVER};
    }
    charge->reply.length = call->offset + length;
    if (charge->reply.length < call->size) {
        return (struct call){.type = CALL_GRANTED};
    }
    courier_finish(courier, charge, ERRAND_DONE, "");
    return (struct call){.type = CALL_OVER};
}

static struct call answer(struct courier *courier, const struct call *call)
{
    struct charge *charge = TAILQ_FIRST(&courier->charges);
    while (charge != NULL && charge->errand.number != call->number) {
        charge = TAILQ_NEXT(charge, link);
    }
    switch (charge != NULL ? call->type : CALL_OVER) {
    case CALL_CLAIM:
        return claim(courier, charge, call);
    case CALL_FETCH:
        return fetch(courier, charge, call);
    case CALL_DELIVER:
        return deliver(courier, charge, call);
    case CALL_DECLINE:
        return decline(courier, charge, call->bytes.data);
    default:
        return (struct call){.type = CALL_OVER};
    }
}

void calls_answer(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                  void *context)
{
    (void)subscription;
    struct courier *courier = context;
    struct arena arena = {0};
    struct call call;
    if (natsMsg_GetReply(message) != NULL && wire_decode(broker_bytes(message), &arena, &call)) {
        pthread_mutex_lock(&courier->lock);
        struct bytes bytes = wire_encode(answer(courier, &call), &arena);
        pthread_mutex_unlock(&courier->lock);
        natsConnection_Publish(connection, natsMsg_GetReply(message), bytes.data,
                               (int)bytes.length);
    }
    arena_free(&arena);
    natsMsg_Destroy(message);
}
