/* The keys of a queue that are about grading. */
#ifndef CONFIG_GRADING_H
#define CONFIG_GRADING_H

#include "config/draft.h"

bool grading_keys_include(const char *key);
void grading_keys_suggest(struct suggestion *suggestion);

/* The setting's key must be one of them. The queue keeps `origin`. */
bool grading_keys_set(struct draft *draft, struct config_queue *queue,
                      const struct setting *setting, const char *origin, struct error *error);

/* Fails on keys that make no sense together. */
bool grading_keys_check(const struct config_queue *queue, struct error *error);

#endif
