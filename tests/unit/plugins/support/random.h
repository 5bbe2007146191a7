/* Numbers that look random and are the same on every run, so that a failure can be repeated. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Advances `seed`, which may start at any value, and returns a number below `limit`. */
size_t random_below(uint64_t *seed, size_t limit);

/* Picks one of the characters of `choices`. */
char random_pick(uint64_t *seed, const char *choices);

#endif
