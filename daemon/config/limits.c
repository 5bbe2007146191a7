#include "config/limits.h"

#include "base/units.h"
#include "lib/memory.h"
#include "lib/text.h"

#define SECONDS UINT64_C(1000)
#define MEGABYTES (UINT64_C(1) << 20)

const struct config_limits LIMITS_DEFAULT = {
    .timeout = 30 * SECONDS,
    .memory = 1024 * MEGABYTES,
    .max_input = 1024 * MEGABYTES,
    .max_output = 2048 * MEGABYTES,
    .settle = SECONDS / 2,
    .grace = 10 * SECONDS,
    .min_age = 0,
};

static const struct limit {
    const char *key;
    size_t offset;
    bool is_size;
    uint64_t least;
} LIMITS[] = {
    {"timeout", offsetof(struct config_limits, timeout), false, 1},
    {"memory", offsetof(struct config_limits, memory), true, MEGABYTES},
    {"max_input", offsetof(struct config_limits, max_input), true, 1},
    {"max_output", offsetof(struct config_limits, max_output), true, 1},
    {"settle", offsetof(struct config_limits, settle), false, 0},
    {"grace", offsetof(struct config_limits, grace), false, 0},
    {"min_age", offsetof(struct config_limits, min_age), false, 0},
};

static const struct limit *find(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++) {
        if (text_equal(key, LIMITS[i].key)) {
            return &LIMITS[i];
        }
    }
    return NULL;
}

bool limits_has_key(const char *key)
{
    return find(key) != NULL;
}

bool limits_set(struct config_limits *limits, const char *key, const char *value,
                struct error *error)
{
    const struct limit *limit = find(key);
    uint64_t amount = 0;
    if (!(limit->is_size ? units_parse_size : units_parse_duration)(value, &amount, error)) {
        return error_prefix(error, "%s", key);
    }
    if (amount < limit->least) {
        return error_set(error, "%s: \"%s\" is less than the least, %s", key, value,
                         (limit->is_size ? units_size : units_duration)(limit->least).text);
    }
    *(uint64_t *)(void *)((char *)limits + limit->offset) = amount;
    return true;
}

void limits_suggest(struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(LIMITS); i++) {
        suggestion_offer(suggestion, LIMITS[i].key);
    }
}
