#include "service/tally.h"

#include "lib/text.h"

const int64_t TALLY_BOUNDS[TALLY_BUCKETS] = {5,    25,    100,   250,    1000,
                                             2500, 10000, 30000, 120000, 600000};

struct tally *tallies_of(struct tallies *tallies, const char *queue)
{
    for (size_t i = 0; i < tallies->count; i++) {
        if (text_equal(tallies->items[i].queue, queue)) {
            return &tallies->items[i];
        }
    }
    tallies->items =
        arena_extend(&tallies->arena, tallies->items, tallies->count, sizeof *tallies->items);
    tallies->items[tallies->count].queue = arena_copy_text(&tallies->arena, queue);
    return &tallies->items[tallies->count++];
}

void tallies_count(struct tallies *tallies, const char *queue, bool answered, int64_t latency)
{
    struct tally *tally = tallies_of(tallies, queue);
    tally->answered += answered;
    tally->refused += !answered;
    tallies->answered += answered;
    tallies->refused += !answered;
    tally->latency_sum += (uint64_t)latency;
    for (size_t i = 0; i < TALLY_BUCKETS; i++) {
        tally->within[i] += latency <= TALLY_BOUNDS[i];
    }
}
