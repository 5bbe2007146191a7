#include "random.h"

#include <string.h>

size_t random_below(uint64_t *seed, size_t limit)
{
    /* A linear congruential generator. Its low bits have short periods, so they are left out. */
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*seed >> 33) % limit;
}

char random_pick(uint64_t *seed, const char *choices)
{
    return choices[random_below(seed, strlen(choices))];
}
