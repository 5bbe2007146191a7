/* One queue's settings, whether they come from a file or from a command line. */
#include "config/config.h"

#include "config/grading.h"
#include "config/limits.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    VALUE_LIMIT = 4096
};

struct config_queue config_queue_for(const char *name, const char *plugin)
{
    struct config_queue queue = {.name = text_copy(name), .limits = LIMITS_DEFAULT};
    text_replace(&queue.plugin, plugin);
    return queue;
}

bool config_queue_set(struct config_queue *queue, const char *key, const char *value,
                      const char *origin, struct error *error)
{
    if (limits_has_key(key)) {
        return limits_set(&queue->limits, key, value, error);
    }
    for (size_t i = 0; i < queue->option_count; i++) {
        if (text_equal(queue->options[i].name, key)) {
            return error_set(error, "\"%s\" is set twice", key);
        }
    }
    if (queue->option_count == CONFIG_OPTION_LIMIT) {
        return error_set(error, "a queue can have at most %d options", CONFIG_OPTION_LIMIT);
    }
    if (strlen(value) > VALUE_LIMIT) {
        return error_set(error, "%s: a value can have at most %d bytes", key, VALUE_LIMIT);
    }
    queue->options = memory_extend(queue->options, queue->option_count, sizeof *queue->options);
    struct config_option *option = &queue->options[queue->option_count++];
    option->name = text_copy(key);
    option->value = text_copy(value);
    text_replace(&option->origin, origin);
    return true;
}

void config_queue_free(struct config_queue *queue)
{
    for (size_t i = 0; i < queue->option_count; i++) {
        free(queue->options[i].name);
        free(queue->options[i].value);
        free(queue->options[i].origin);
    }
    for (size_t i = 0; i < queue->pattern_count; i++) {
        free(queue->patterns[i]);
    }
    struct config_path *paths[] = {&queue->key, &queue->roster, &queue->tests};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        free(paths[i]->path);
        free(paths[i]->origin);
    }
    free(queue->teacher_folder);
    free(queue->options);
    free(queue->patterns);
    free(queue->name);
    free(queue->plugin);
    free(queue->origin);
    free(queue->base);
}

bool config_is_queue_key(const char *key)
{
    return text_equal(key, "plugin") || text_equal(key, "match") || limits_has_key(key) ||
           grading_keys_include(key);
}

void config_suggest_queue_key(struct suggestion *suggestion)
{
    suggestion_offer(suggestion, "plugin");
    suggestion_offer(suggestion, "match");
    limits_suggest(suggestion);
    grading_keys_suggest(suggestion);
}
