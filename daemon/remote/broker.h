/* A connection to NATS. Once it is made, the library keeps making it again. Any thread may use it.
 */
#ifndef REMOTE_BROKER_H
#define REMOTE_BROKER_H

#include "config/config.h"
#include "lib/records/codec.h"

#include <nats/nats.h>

enum {
    BROKER_PATIENCE = 4000 /* milliseconds for it to answer */
};

struct broker {
    const char *url;
    natsConnection *connection; /* NULL until it has been made */
    jsCtx *streams;
};

/* `on_unpublished` may be NULL. */
bool broker_connect(struct broker *broker, const struct config_remote *remote,
                    jsPubAckErrHandler on_unpublished, struct error *error);

/* Fails if it isn't connected just now. It ends the program if the library has given up. */
bool broker_is_up(const struct broker *broker, struct error *error);

/* Makes the stream of tickets if there is none. `info` may be NULL; it is the caller's to destroy.
 */
bool broker_find_stream(const struct broker *broker, jsStreamInfo **info, struct error *error);

struct bytes broker_bytes(const natsMsg *message);

#endif
