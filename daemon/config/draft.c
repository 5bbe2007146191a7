#include "config/draft.h"

#include "base/path.h"
#include "lib/memory.h"

const char *const FOLDER_KEYS[FOLDER_COUNT] = {"inbox", "outbox", "done", "failed", "state"};

struct config_queue *draft_add_queue(struct draft *draft, const char *name, const char *plugin)
{
    struct config *config = draft->config;
    config->queues = memory_extend(config->queues, config->queue_count, sizeof *config->queues);
    struct config_queue *queue = &config->queues[config->queue_count++];
    *queue = config_queue_for(name, plugin);
    queue->limits = config->limits;
    return queue;
}

bool draft_set_keys(struct draft *draft, const struct section *section, draft_setter *set,
                    struct error *error)
{
    for (size_t i = 0; i < section->count; i++) {
        draft->line = section->settings[i].line;
        if (!set(draft, &section->settings[i], error)) {
            return false;
        }
    }
    draft->line = section->line;
    return true;
}

bool draft_set_path(char **place, const char *base, const char *key, const char *value,
                    struct error *error)
{
    if (value[0] == '\0') {
        return error_set(error, "%s needs a path", key);
    }
    if (value[0] == '~') {
        return error_set(error, "%s: \"~\" isn't expanded here; write the whole path", key);
    }
    *place = path_resolve(base, value);
    return true;
}
