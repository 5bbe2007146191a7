/* A file that is being turned into a config, as the readers of its sections see it. */
#ifndef CONFIG_DRAFT_H
#define CONFIG_DRAFT_H

#include "config/config.h"
#include "config/sections.h"

extern const char *const FOLDER_KEYS[FOLDER_COUNT];

struct draft {
    struct config *config;
    const char *file;
    char *base; /* the file's folder */
    char *root;
    int folder_lines[FOLDER_COUNT];
    int metrics_line;
    bool is_for_work; /* so it needs no queue, and its url may be still to come */
    int line;         /* the one to blame for an error, or 0 */
};

/* With the config's limits. The queue moves when another is added. */
struct config_queue *draft_add_queue(struct config *config, const char *name, const char *plugin);

typedef bool draft_setter(struct draft *draft, const struct setting *setting, struct error *error);

/* Passes each of a section's settings to `set`, until one fails. */
bool draft_set_keys(struct draft *draft, const struct section *section, draft_setter *set,
                    struct error *error);

/* Makes `*place` the absolute form of the path that a setting names. */
bool draft_set_path(struct draft *draft, char **place, const struct setting *setting,
                    struct error *error);

/* Each is in the file of its name. [daemon] must be read before any queue. */
bool daemon_section_read(struct draft *draft, const struct section *section, struct error *error);
bool desk_section_read(struct draft *draft, const struct section *section, struct error *error);
bool remote_section_read(struct draft *draft, const struct section *section, struct error *error);
bool queue_section_read(struct draft *draft, const struct section *section, struct error *error);

/* Takes any credentials out of it, and checks that it is safe to use with the other keys. */
bool remote_section_set_url(struct config *config, const char *url, struct error *error);

#endif
