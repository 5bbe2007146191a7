#include "config/draft.h"

#include "base/path.h"

const char *const FOLDER_KEYS[FOLDER_COUNT] = {"inbox", "outbox", "done", "failed", "state"};

struct config_queue *draft_add_queue(struct config *config, const char *name, const char *plugin)
{
    config->queues =
        arena_extend(&config->arena, config->queues, config->queue_count, sizeof *config->queues);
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

bool draft_set_path(struct draft *draft, char **place, const struct setting *setting,
                    struct error *error)
{
    if (setting->value[0] == '\0') {
        return error_set(error, "%s needs a path", setting->key);
    }
    if (setting->value[0] == '~') {
        return error_set(error, "%s: \"~\" isn't expanded here; write the whole path",
                         setting->key);
    }
    *place = arena_take_text(&draft->config->arena, path_resolve(draft->base, setting->value));
    return true;
}
