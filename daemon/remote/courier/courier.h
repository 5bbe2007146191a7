/*
 * Takes a daemon's errands on standard input, and sees them done. It keeps nothing: what it hasn't
 * answered, the daemon sends to the next. A function is in the file of its prefix.
 */
#ifndef REMOTE_COURIER_COURIER_H
#define REMOTE_COURIER_COURIER_H

#include "base/json.h"
#include "remote/broker.h"
#include "remote/wire.h"
#include "workers/errand.h"

#include <pthread.h>

struct charge {
    struct dispatch errand;
    int *fds;
    struct wire_file *files;
    size_t file_count;
    struct arena arena;

    int64_t published; /* when its ticket was; 0 while it has none */
    int64_t claims;    /* all that there have been */
    int losses;        /* claims that have neither been answered nor excused */
    int refusals;
    struct {
        int64_t claim;
        int fd;
        int64_t length;
    } reply;
    TAILQ_ENTRY(charge) link;
};

/* The library's threads answer calls and hear machines, so the lock guards all but the broker. */
struct courier {
    pthread_mutex_t lock;
    char name[17];
    struct broker broker;
    TAILQ_HEAD(, charge) charges;
    json_t *machines; /* by their ids, each with when it was "heard" */
    bool has_news;    /* of those, that can't wait */
};

/* Ends the program when the daemon has gone. */
_Noreturn void courier_run(void);

/* Tells the daemon, and frees the charge. */
void courier_finish(struct courier *courier, struct charge *charge, enum errand_end end,
                    const char *reason);

/* Handlers of subscriptions, whose context is the courier. */
void calls_answer(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                  void *context);
void roll_hear(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
               void *context);

/* Drops those that were last heard before `time`. */
void roll_drop_silent(struct courier *courier, int64_t time);
bool roll_has(const struct courier *courier, const char *kind);

/* A new list of them for the daemon. */
json_t *roll_list(const struct courier *courier);

/* A file that many errands have is read once. Only one thread may call it. It fails with errno. */
bool digests_find(int fd, struct arena *arena, struct wire_file *file);

#endif
