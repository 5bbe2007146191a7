/* The keys of a struct config_limits, which both kinds of section take. */
#ifndef CONFIG_LIMITS_H
#define CONFIG_LIMITS_H

#include "config/config.h"

extern const struct config_limits LIMITS_DEFAULT;

bool limits_has_key(const char *key);

/* `key` must be one that limits_has_key knows. */
bool limits_set(struct config_limits *limits, const char *key, const char *value,
                struct error *error);

void limits_suggest(struct suggestion *suggestion);

#endif
