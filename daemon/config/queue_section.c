/* The heading and the keys of a [queue NAME]. */
#include "config/draft.h"

#include "config/grading.h"
#include "config/install.h"
#include "config/judging.h"
#include "lib/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void add_patterns(struct arena *arena, struct config_queue *queue, char *value)
{
    for (char *pattern = NULL; (pattern = strtok_r(value, " \t,;", &value)) != NULL;) {
        queue->patterns =
            arena_extend(arena, queue->patterns, queue->pattern_count, sizeof pattern);
        queue->patterns[queue->pattern_count++] = pattern;
    }
}

/* `what` starts a message. */
static bool check_folder(const struct config *config, const char *name, const char *what,
                         struct error *error)
{
    if (name[0] == '\0' || name[0] == '.' || strchr(name, '/') != NULL || strlen(name) > NAME_MAX) {
        return error_set(
            error, "%s, so it can't start with \".\", hold \"/\" or have over 255 bytes", what);
    }
    const struct config_queue *owner = config_find_queue(config, name, strlen(name));
    if (owner != NULL && !text_equal(owner->name, name)) {
        return error_set(error, "%s is the teacher's folder of [queue %s]", name, owner->name);
    }
    return owner == NULL || error_set(error, "there is already a [queue %s]", name);
}

static bool set_remote_use(const struct draft *draft, struct config_queue *queue, const char *value,
                           struct error *error)
{
    queue->remote = strcasecmp(value, "yes") == 0    ? REMOTE_YES
                    : strcasecmp(value, "only") == 0 ? REMOTE_ONLY
                                                     : REMOTE_NO;
    if (queue->remote == REMOTE_NO) {
        return strcasecmp(value, "no") == 0 ||
               error_set(error, "remote.use: \"%s\" isn't no, yes or only", value);
    }
    return draft->config->remote.url != NULL ||
           error_set(error, "remote.use needs a [remote] section, with the broker's url");
}

static bool set_queue_key(struct draft *draft, const struct setting *setting, struct error *error)
{
    struct config_queue *queue = &draft->config->queues[draft->config->queue_count - 1];
    struct arena *arena = &draft->config->arena;
    const char *origin = arena_format(arena, "%s:%d", draft->file, setting->line);
    bool good = true;
    if (text_equal(setting->key, "match")) {
        add_patterns(arena, queue, setting->value);
    } else if (text_equal(setting->key, "teacher_folder")) {
        good = check_folder(draft->config, setting->value,
                            "teacher_folder is the name of a folder in the inbox", error);
        queue->teacher_folder = setting->value;
    } else if (text_equal(setting->key, "remote.use")) {
        good = set_remote_use(draft, queue, setting->value, error);
    } else if (text_starts_with(setting->key, "judge.")) {
        good = judging_set_key(draft, queue, setting, origin, error);
    } else if (grading_keys_include(setting->key)) {
        good = grading_keys_set(draft, queue, setting, origin, error);
    } else if (!text_equal(setting->key, "plugin")) {
        good = config_queue_set(queue, (struct config_option){setting->key, setting->value, origin},
                                error);
    } else if (setting->value[0] == '\0') {
        good = error_set(error, "plugin needs a name, such as vote.so, or a path");
    } else {
        queue->origin = origin;
        queue->plugin = install_find_plugin(arena, setting->value, draft->config->plugin_path,
                                            draft->base, error);
        good = queue->plugin != NULL;
    }
    return good;
}

static bool refuse_missing_plugin(struct draft *draft, const struct section *section,
                                  struct error *error)
{
    for (size_t i = 0; i < section->count; i++) {
        struct suggestion suggestion = {.typed = section->settings[i].key};
        suggestion_offer(&suggestion, "plugin");
        if (suggestion.nearest != NULL) {
            draft->line = section->settings[i].line;
            error_set(error, "unknown key \"%s\"", suggestion.typed);
            return suggestion_add(&suggestion, error);
        }
    }
    const struct config_queue *queue = &draft->config->queues[draft->config->queue_count - 1];
    if (queue->judge.is_on) {
        return error_set(error,
                         "unknown key \"%s\": [queue %s] has no plugin whose option it could be",
                         queue->options->name, section->name);
    }
    return error_set(error, "[queue %s] needs a line such as \"plugin = vote.so\"", section->name);
}

bool queue_section_read(struct draft *draft, const struct section *section, struct error *error)
{
    const char *name = section->name;
    if (name[0] == '\0') {
        return error_set(error, "a queue needs a name, as in [queue vote]");
    }
    if (!check_folder(draft->config, name, "a queue's name is its folder's", error)) {
        return false;
    }
    if (draft->config->queue_count == CONFIG_QUEUE_LIMIT) {
        return error_set(error, "there can be at most %d queues", CONFIG_QUEUE_LIMIT);
    }
    struct config_queue *queue = draft_add_queue(draft->config, name, NULL);
    queue->base = draft->base;
    if (!draft_set_keys(draft, section, set_queue_key, error)) {
        return false;
    }
    /* With neither a plugin nor problems, it waits for a teacher to drop some. */
    queue->judge.is_on |= queue->plugin == NULL && queue->teacher_folder != NULL &&
                          queue->tests.path == NULL && queue->key.path == NULL;
    return (queue->plugin != NULL || (queue->judge.is_on && queue->option_count == 0) ||
            refuse_missing_plugin(draft, section, error)) &&
           grading_keys_check(queue, error);
}
