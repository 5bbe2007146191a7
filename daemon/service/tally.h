/* What each queue has finished since the daemon started. A reload doesn't reset it. */
#ifndef SERVICE_TALLY_H
#define SERVICE_TALLY_H

#include "lib/arena.h"

#include <stdbool.h>
#include <stdint.h>

enum {
    TALLY_BUCKETS = 10
};

/* The latency that each bucket goes up to, in milliseconds. */
extern const int64_t TALLY_BOUNDS[TALLY_BUCKETS];

struct tally {
    char *queue;
    uint64_t answered;
    uint64_t refused;
    uint64_t latency_sum;
    uint64_t within[TALLY_BUCKETS]; /* each also counts those before it */
};

/* `{0}` is empty. The caller frees the arena. */
struct tallies {
    struct arena arena;
    struct tally *items;
    size_t count;
    uint64_t answered;
    uint64_t refused;
};

/* A queue's tally, which is made if it has none. The pointer lasts until another is made. */
struct tally *tallies_of(struct tallies *tallies, const char *queue);

void tallies_count(struct tallies *tallies, const char *queue, bool answered, int64_t latency);

#endif
