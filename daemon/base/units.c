#include "base/units.h"

#include "lib/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Beyond any real use, and small enough that sums of a few amounts can't overflow. */
#define LARGEST_AMOUNT 1e15

struct unit {
    uint64_t factor;
    const char *spellings[6]; /* the first is the one to print */
};

static const struct unit DURATIONS[] = {
    {1, {"ms", "msec", "millisecond", "milliseconds"}},
    {1000, {"s", "sec", "secs", "second", "seconds"}},
    {60000, {"min", "m", "mins", "minute", "minutes"}},
    {3600000, {"h", "hr", "hour", "hours"}},
    {86400000, {"d", "day", "days"}},
    {604800000, {"w", "week", "weeks"}},
};

static const struct unit SIZES[] = {
    {1, {"B", "", "bytes"}},          {1U << 10, {"K", "KB", "KiB"}},
    {1U << 20, {"M", "MB", "MiB"}},   {1U << 30, {"G", "GB", "GiB"}},
    {1ULL << 40, {"T", "TB", "TiB"}},
};

static uint64_t factor_of(const char *spelling, const struct unit *units, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (const char *const *known = units[i].spellings; *known != NULL; known++) {
            if (strcasecmp(spelling, *known) == 0) {
                return units[i].factor;
            }
        }
    }
    return 0;
}

static bool parse(const char *text, const struct unit *units, size_t count, uint64_t *amount)
{
    /* strtod alone would also take "inf", signs, exponents and hexadecimal. */
    size_t digits = strspn(text, "0123456789.");
    char *end = NULL;
    double number = strtod(text, &end);
    if (digits == 0 || end != text + digits) {
        return false;
    }
    end += strspn(end, " \t");
    uint64_t factor = number == 0 && *end == '\0' ? 1 : factor_of(end, units, count);
    double scaled = number * (double)factor + 0.5;
    if (factor == 0 || scaled > LARGEST_AMOUNT) {
        return false;
    }
    *amount = (uint64_t)scaled;
    return true;
}

bool units_parse_duration(const char *text, uint64_t *milliseconds, struct error *error)
{
    return parse(text, DURATIONS, COUNT_OF(DURATIONS), milliseconds) ||
           error_set(error, "\"%s\" is not a time with a unit, such as 500ms, 10s, 5min, 2h or 30d",
                     text);
}

bool units_parse_size(const char *text, uint64_t *bytes, struct error *error)
{
    return parse(text, SIZES, COUNT_OF(SIZES), bytes) ||
           error_set(error, "\"%s\" is not a size such as 512K, 256M or 1G", text);
}

static struct units_text describe(uint64_t amount, const struct unit *units, size_t count)
{
    size_t index = count - 1;
    while (index > 0 && (amount == 0 || amount % units[index].factor != 0)) {
        index--;
    }
    struct units_text result;
    snprintf(result.text, sizeof result.text, "%" PRIu64 "%s", amount / units[index].factor,
             units[index].spellings[0]);
    return result;
}

struct units_text units_duration(uint64_t milliseconds)
{
    return describe(milliseconds, DURATIONS, COUNT_OF(DURATIONS));
}

struct units_text units_size(uint64_t bytes)
{
    return describe(bytes, SIZES, COUNT_OF(SIZES));
}
