/* Durations and sizes as people write them: "500ms", "1.5 h", "256M", "2 GiB". */
#ifndef BASE_UNITS_H
#define BASE_UNITS_H

#include "lib/error.h"

#include <stdint.h>

/* A number needs its unit, since "10" could be seconds or milliseconds. Only "0" doesn't. */
bool units_parse_duration(const char *text, uint64_t *milliseconds, struct error *error);

/* K, M, G and T are powers of 1024. A plain number is bytes. */
bool units_parse_size(const char *text, uint64_t *bytes, struct error *error);

/* Returned by value, so that `units_size(n).text` can be an argument. */
struct units_text {
    char text[32];
};

/* The amount in the largest unit that divides it. */
struct units_text units_duration(uint64_t milliseconds);
struct units_text units_size(uint64_t bytes);

#endif
