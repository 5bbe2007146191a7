/*
 * Each limit is a leaky bucket, kept as the time at which it will be empty. A fixed table of them
 * can't be made to grow; keys that share one only share their allowance.
 */
#include "desk/http/throttle.h"

#include "lib/memory.h"
#include "lib/text.h"

#include <pthread.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUCKET_COUNT = 1 << 14
};

struct limit {
    int64_t at_once;
    int64_t period; /* between those that follow */
};

enum limit_kind {
    BY_BOTH,
    BY_ADDRESS, /* which a whole school may share */
    BY_NAME,    /* loose, so that a guesser at one address can't keep the account's owner out */
    OF_REQUESTS
};

static const struct limit LIMITS[] = {
    [BY_BOTH] = {5, 60000},
    [BY_ADDRESS] = {30, 10000},
    [BY_NAME] = {50, 20000},
    [OF_REQUESTS] = {THROTTLE_REQUESTS_AT_ONCE, 1000 / THROTTLE_REQUESTS_A_SECOND}};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int64_t empty_at[COUNT_OF(LIMITS)][BUCKET_COUNT];

/* The hash has a key, so that nobody can choose whose bucket to share. */
static int64_t *bucket(enum limit_kind kind, const char *address, const char *name)
{
    static unsigned char key[crypto_shorthash_KEYBYTES];
    if (sodium_is_zero(key, sizeof key)) {
        crypto_shorthash_keygen(key);
    }
    char *text =
        text_format("%s %s", kind != BY_NAME ? address : "", kind != BY_ADDRESS ? name : "");
    uint64_t hash = 0;
    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)text, strlen(text), key);
    free(text);
    return &empty_at[kind][hash % BUCKET_COUNT];
}

static int64_t count(enum limit_kind first, enum limit_kind last, const char *address,
                     const char *name, int64_t now)
{
    int64_t wait = 0;
    pthread_mutex_lock(&lock);
    for (enum limit_kind kind = first; kind <= last; kind++) {
        int64_t over =
            *bucket(kind, address, name) - now - (LIMITS[kind].at_once - 1) * LIMITS[kind].period;
        wait = over > wait ? over : wait;
    }
    for (enum limit_kind kind = first; wait == 0 && kind <= last; kind++) {
        int64_t *own = bucket(kind, address, name);
        *own = (*own > now ? *own : now) + LIMITS[kind].period;
    }
    pthread_mutex_unlock(&lock);
    return wait;
}

bool throttle_request(const char *address, int64_t now)
{
    return count(OF_REQUESTS, OF_REQUESTS, address, "", now) == 0;
}

int64_t throttle_guess(const char *address, const char *name, int64_t now)
{
    return count(BY_BOTH, BY_NAME, address, name, now);
}

void throttle_forgive(const char *address, const char *name)
{
    pthread_mutex_lock(&lock);
    for (enum limit_kind kind = BY_BOTH; kind <= BY_NAME; kind++) {
        *bucket(kind, address, name) -= LIMITS[kind].period;
    }
    pthread_mutex_unlock(&lock);
}
