/*
 * `graderd work`. A thread for each offer draws tickets while a slot is free, a thread for each
 * slot does their errands, and the main one gives signs of life. A function is in the file of its
 * prefix.
 */
#ifndef REMOTE_MACHINE_MACHINE_H
#define REMOTE_MACHINE_MACHINE_H

#include "remote/broker.h"
#include "remote/wire.h"
#include "workers/local_pool.h"

#include <pthread.h>

enum {
    SLOT_SOLVERS = 4 /* that it keeps ready, each with an idle worker */
};

/* A kind of errand that it can do. */
struct offer {
    struct machine *machine;
    const char *kind;
    const struct solver *plugin; /* with no settings; or NULL, to judge with none */
    bool judges;
    int64_t rests_until; /* after trouble, so that it leaves errands to sound machines */
    bool is_waiting;     /* one of its tickets has no slot yet */
};

struct ticket {
    natsMsg *message;
    struct offer *offer;
    bool has_slot;
    TAILQ_ENTRY(ticket) link;
};

struct machine {
    struct config *config;
    struct broker broker;
    struct offer *offers;
    size_t offer_count;
    pthread_rwlock_t company; /* an errand that is to run alone holds it for writing */

    pthread_mutex_t lock; /* of the rest, and of the offers' last members */
    pthread_cond_t changed;
    TAILQ_HEAD(, ticket) tickets;
    size_t busy;
    int64_t done;
};

struct slot {
    struct machine *machine;
    struct local_pool pool;
    struct {
        struct wire_digest key;
        struct solver *solver;
    } solvers[SLOT_SOLVERS]; /* the last used first */

    /* The errand in hand. */
    const struct offer *offer;
    const char *courier; /* its subject */
    int64_t number;
    struct call claim;
    int *files;
    int reply; /* an empty file to begin with */
    struct arena arena;
};

/* Returns only if it can't start. */
void machine_run(const char *config_file, const char *url);

/* Loads the plugins, and finds the judge. Fails if there is nothing to offer. */
bool offers_find(struct machine *machine, struct error *error);

/* The threads, whose arguments are an offer and a slot. */
void *offers_draw(void *context);
void *slot_serve(void *context);

/* Calls the errand's courier, with patience. The answer is CALL_GIVE_BACK if none comes. */
struct call slot_call(struct slot *slot, struct call call, struct arena *arena);

/*
 * Opens one of the errand's files to read. On failure, either `*answer` is what the courier said
 * instead, or else it is CALL_DECLINE and there is an error.
 */
int cache_open(struct slot *slot, size_t file, enum call_type *answer, struct error *error);
void cache_expire(void);

/* Each writes the errand's reply, or fails if this machine is to blame. */
bool tasks_do(struct slot *slot, struct error *error);
bool judging_do(struct slot *slot, struct error *error);

#endif
