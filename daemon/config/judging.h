/* What the config says of judging programs: a queue's judge.* keys, and [language NAME]. */
#ifndef CONFIG_JUDGING_H
#define CONFIG_JUDGING_H

#include "base/json.h"
#include "config/draft.h"

/* `key` is one of time, memory and output. */
bool judging_set_limit(struct config_judge *judge, const char *key, const char *value,
                       struct error *error);

/* One that starts with "judge.". */
bool judging_set_key(struct draft *draft, struct config_queue *queue, const struct setting *setting,
                     const char *origin, struct error *error);

/*
 * A new object of all that the judge needs to know of a queue, but its plugin: "time" in
 * microseconds, "memory" and "output", if they are set; "tolerance"; "reveals"; the "basis", which
 * is a digest of those that bear on a verdict; "languages"; the folders to keep "hidden"; and
 * "cache".
 */
json_t *config_judge_settings(const struct config *config, const struct config_queue *queue);

/* From languages.c. */
bool language_section_read(struct draft *draft, const struct section *section, struct error *error);

/* The built-in languages with the config's over them, as a new object of objects. */
json_t *languages_describe(const struct config *config);

#endif
