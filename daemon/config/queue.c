/* One queue's settings, whether they come from a file or from a command line. */
#include "config/config.h"

#include "config/grading.h"
#include "config/limits.h"
#include "lib/text.h"

#include <string.h>

enum {
    VALUE_LIMIT = 4096
};

struct config_queue config_queue_for(const char *name, const char *plugin)
{
    return (struct config_queue){.name = name, .plugin = plugin, .limits = LIMITS_DEFAULT};
}

bool config_queue_set(struct config_queue *queue, struct config_option option, struct error *error)
{
    if (limits_has_key(option.name)) {
        return limits_set(&queue->limits, option.name, option.value, error);
    }
    for (size_t i = 0; i < queue->option_count; i++) {
        if (text_equal(queue->options[i].name, option.name)) {
            return error_set(error, "\"%s\" is set twice", option.name);
        }
    }
    if (queue->option_count == CONFIG_OPTION_LIMIT) {
        return error_set(error, "a queue can have at most %d options", CONFIG_OPTION_LIMIT);
    }
    if (strlen(option.value) > VALUE_LIMIT) {
        return error_set(error, "%s: a value can have at most %d bytes", option.name, VALUE_LIMIT);
    }
    queue->options[queue->option_count++] = option;
    return true;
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
