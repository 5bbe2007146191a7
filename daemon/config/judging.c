#include "config/judging.h"

#include "base/path.h"
#include "base/units.h"
#include "config/install.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "judge."

static const uint64_t TIME_LIMIT = UINT64_C(3600) * 1000;
static const uint64_t SIZE_LIMIT = UINT64_C(1) << 40;

bool judging_set_limit(struct config_judge *judge, const char *key, const char *value,
                       struct error *error)
{
    static const char *const KEYS[] = {"problem", "time", "memory", "output"};
    if (text_equal(key, "time")) {
        return (units_parse_duration(value, &judge->time, error) &&
                ((judge->time > 0 && judge->time <= TIME_LIMIT) ||
                 error_set(error, "it must be from 1ms to 1h"))) ||
               error_prefix(error, PREFIX "time");
    }
    if (text_equal(key, "memory") || text_equal(key, "output")) {
        uint64_t *size = text_equal(key, "memory") ? &judge->memory : &judge->output;
        uint64_t least = size == &judge->memory ? 4 << 20 : 1;
        return (units_parse_size(value, size, error) &&
                ((*size >= least && *size <= SIZE_LIMIT) ||
                 error_set(error, "it must be from %s to 1T, such as 256M",
                           units_size(least).text))) ||
               error_prefix(error, PREFIX "%s", key);
    }
    struct suggestion suggestion = {.typed = key};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        suggestion_offer(&suggestion, KEYS[i]);
    }
    error_set(error, "unknown key \"" PREFIX "%s\"", key);
    return suggestion_add(&suggestion, error);
}

bool judging_set_key(struct draft *draft, struct config_queue *queue, const struct setting *setting,
                     const char *origin, struct error *error)
{
    const char *key = setting->key + strlen(PREFIX);
    queue->judge.is_on = true;
    if (!text_equal(key, "problem")) {
        return judging_set_limit(&queue->judge, key, setting->value, error);
    }
    queue->judge.problem.origin = origin;
    return draft_set_path(draft, &queue->judge.problem.path, setting, error);
}

static void hide(json_t *hidden, const char *path)
{
    if (path != NULL) {
        json_array_append_new(hidden, json_text(path));
    }
}

/* Any of these may lie below /usr, which programs see. A plugin would give them the answers. */
static json_t *list_hidden(const struct config *config, const struct config_queue *own)
{
    struct arena arena = {0};
    json_t *hidden = json_array();
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        hide(hidden, config->folders[i]);
    }
    hide(hidden, install_plugin_folder(&arena));
    hide(hidden, install_problem_folder(&arena));
    for (size_t i = 0; i <= config->queue_count; i++) {
        const struct config_queue *queue = i < config->queue_count ? &config->queues[i] : own;
        const char *const paths[] = {queue->judge.problem.path, queue->tests.path, queue->key.path,
                                     queue->roster.path, queue->plugin};
        for (size_t j = 0; j < COUNT_OF(paths); j++) {
            hide(hidden, paths[j] != NULL && (queue == own || path_below("/usr", paths[j]) != NULL)
                             ? paths[j]
                             : NULL);
        }
    }
    arena_free(&arena);
    return hidden;
}

json_t *config_judge_settings(const struct config *config, const struct config_queue *queue)
{
    const struct config_judge *judge = &queue->judge;
    const char *state = config->folders[FOLDER_STATE];
    double tolerance = queue->has_float_tolerance ? queue->float_tolerance : -1;
    uint64_t parts[] = {judge->time, judge->memory, judge->output,
                        text_hash(&tolerance, sizeof tolerance)};
    char *cache = state != NULL ? path_join(state, CONFIG_JUDGE_CACHE) : NULL;
    json_t *settings = json_pack(
        "{s:I, s:I, s:I, s:o*, s:b, s:I, s:o, s:o, s:o}", "time", (json_int_t)judge->time * 1000,
        "memory", (json_int_t)judge->memory, "output", (json_int_t)judge->output, "tolerance",
        tolerance >= 0 ? json_real(tolerance) : NULL, "reveals", queue->full_feedback, "basis",
        (json_int_t)(text_hash(parts, sizeof parts) >> 2 << 1 | 2), "languages",
        languages_describe(config), "hidden", list_hidden(config, queue), "cache",
        json_text(cache != NULL ? cache : ""));
    free(cache);
    return settings;
}
