/* The keys of a queue that are about grading. */
#ifndef CONFIG_GRADING_H
#define CONFIG_GRADING_H

#include "config/config.h"

bool grading_keys_include(const char *key);
void grading_keys_suggest(struct suggestion *suggestion);

/* `key` must be one of them. Paths start from the queue's `base`. `origin` is copied. */
bool grading_keys_set(struct config_queue *queue, const char *key, const char *value,
                      const char *origin, struct error *error);

/* Fails on keys that make no sense together. */
bool grading_keys_check(const struct config_queue *queue, struct error *error);

#endif
