/* The keys of [daemon]. */
#include "config/draft.h"

#include "base/path.h"
#include "base/units.h"
#include "config/limits.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORKER_LIMIT = 1024,
    SHORTEST_RESCAN = 10 /* milliseconds */
};

static bool set_workers(struct config *config, const char *value, struct error *error)
{
    if (strcasecmp(value, "auto") == 0) {
        return true;
    }
    char *end = NULL;
    long count = strtol(value, &end, 10);
    if (*end != '\0' || count < 1 || count > WORKER_LIMIT) {
        return error_set(error, "workers: \"%s\" is neither \"auto\" nor a number from 1 to %d",
                         value, WORKER_LIMIT);
    }
    config->workers = (size_t)count;
    return true;
}

static bool set_keep(struct config *config, const char *value, struct error *error)
{
    if (strcasecmp(value, "forever") == 0) {
        return true;
    }
    if (!units_parse_duration(value, &config->keep, error)) {
        return error_prefix(error, "keep");
    }
    return config->keep > 0 ||
           error_set(error, "keep: 0 could mean all or nothing; write \"forever\" or an age");
}

static bool set_rescan(struct config *config, const char *value, struct error *error)
{
    if (!units_parse_duration(value, &config->rescan, error)) {
        return error_prefix(error, "rescan");
    }
    return config->rescan >= SHORTEST_RESCAN ||
           error_set(error, "rescan: \"%s\" is less than the least, %dms", value, SHORTEST_RESCAN);
}

static bool set_plugin_path(const struct draft *draft, char *folders)
{
    struct buffer resolved = {0};
    while (folders != NULL) {
        char *folder = path_resolve(draft->base, strsep(&folders, ":"));
        buffer_printf(&resolved, "%s%s", resolved.length > 0 ? ":" : "", folder);
        free(folder);
    }
    draft->config->plugin_path = arena_take_text(&draft->config->arena, buffer_take(&resolved));
    return true;
}

static bool refuse_daemon_key(const char *key, struct error *error)
{
    static const char *const KEYS[] = {"root", "workers", "plugin_path",
                                       "keep", "rescan",  "metrics"};
    struct suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        suggestion_offer(&suggestion, KEYS[i]);
    }
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        suggestion_offer(&suggestion, FOLDER_KEYS[i]);
    }
    limits_suggest(&suggestion);
    error_set(error, "unknown key \"%s\" in [daemon]", key);
    return suggestion_add(&suggestion, error);
}

static bool set_daemon_key(struct draft *draft, const struct setting *setting, struct error *error)
{
    struct config *config = draft->config;
    const char *key = setting->key;
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        if (text_equal(key, FOLDER_KEYS[i])) {
            draft->folder_lines[i] = setting->line;
            return draft_set_path(draft, &config->folders[i], setting, error);
        }
    }
    if (text_equal(key, "root")) {
        return draft_set_path(draft, &draft->root, setting, error);
    }
    if (text_equal(key, "metrics")) {
        draft->metrics_line = setting->line;
        return draft_set_path(draft, &config->metrics, setting, error);
    }
    if (text_equal(key, "workers")) {
        return set_workers(config, setting->value, error);
    }
    if (text_equal(key, "plugin_path")) {
        return set_plugin_path(draft, setting->value);
    }
    if (text_equal(key, "keep")) {
        return set_keep(config, setting->value, error);
    }
    if (text_equal(key, "rescan")) {
        return set_rescan(config, setting->value, error);
    }
    if (limits_has_key(key)) {
        return limits_set(&config->limits, key, setting->value, error);
    }
    return refuse_daemon_key(key, error);
}

bool daemon_section_read(struct draft *draft, const struct section *section, struct error *error)
{
    return draft_set_keys(draft, section, set_daemon_key, error);
}
