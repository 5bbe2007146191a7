/* The config reader. What it takes keeps the promises of config.h; what it refuses, it places. */
#include "fuzz.h"

#include "base/path.h"
#include "config/config.h"
#include "lib/text.h"

#include <string.h>

#define FILE_NAME "/nonexistent/graderd.ini"

static void check_folders(char *const folders[FOLDER_COUNT])
{
    for (size_t outer = 0; outer < FOLDER_COUNT; outer++) {
        REQUIRE(folders[outer][0] == '/');
        for (size_t inner = 0; inner < FOLDER_COUNT; inner++) {
            REQUIRE(inner == outer || path_below(folders[outer], folders[inner]) == NULL);
        }
    }
}

static void check_queue(const struct config *config, const struct config_queue *queue)
{
    REQUIRE(path_is_plain(queue->name) && strchr(queue->name, '/') == NULL);
    REQUIRE(config_find_queue(config, queue->name, strlen(queue->name)) == queue);
    REQUIRE(queue->plugin[0] == '/');
    const struct config_limits *limits = &queue->limits;
    REQUIRE(limits->timeout > 0 && limits->memory > 0 && limits->max_output > 0);
    /* A worker adds these up. */
    REQUIRE(limits->memory < UINT64_MAX / 4 && limits->max_input < UINT64_MAX / 4);
    REQUIRE(queue->option_count <= CONFIG_OPTION_LIMIT);
    for (size_t i = 0; i < queue->option_count; i++) {
        REQUIRE(!config_is_queue_key(queue->options[i].name));
        REQUIRE(strchr(queue->options[i].value, '\n') == NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer text = {0};
    struct error error = {0};
    buffer_append(&text, data, size);
    struct config *config = config_parse(&text, FILE_NAME, NULL, &error);
    if (config == NULL) {
        REQUIRE(text_starts_with(error.message, FILE_NAME ":"));
    } else {
        REQUIRE(config->workers > 0 && config->rescan > 0);
        REQUIRE(config->queue_count > 0 && config->queue_count <= CONFIG_QUEUE_LIMIT);
        check_folders(config->folders);
        for (size_t i = 0; i < config->queue_count; i++) {
            check_queue(config, &config->queues[i]);
        }
    }
    config_free(config);
    buffer_free(&text);
    return 0;
}
