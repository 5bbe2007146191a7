#include "judge/programs/plugin.h"

#include "base/file.h"
#include "base/sealed.h"
#include "judge/calling.h"
#include "judge/programs/cache.h"
#include "judge/test_case.h"
#include "workers/loading.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct plugin_host {
    struct local_pool pool;
    struct solver *solver; /* or NULL */
};

static json_t *settings_of(const struct judge *judge)
{
    return json_object_get(judge->settings, "plugin");
}

static bool load(struct judge *judge, struct error *error)
{
    if (judge->plugin == NULL) {
        struct plugin_host *host = ARENA_NEW(&judge->arena, struct plugin_host, 1);
        if (!local_pool_open(&host->pool, false, error)) {
            return false;
        }
        judge->plugin = host;
    }
    if (judge->plugin->solver != NULL) {
        return true;
    }
    struct config_queue queue =
        config_queue_for("judge", arena_format(&judge->arena, "/proc/self/fd/%d", JUDGE_PLUGIN_FD));
    const char *name = NULL;
    json_t *value = NULL;
    bool good = true;
    queue.base = json_string_value(json_object_get(settings_of(judge), "base"));
    json_object_foreach (json_object_get(settings_of(judge), "options"), name, value) {
        good = good &&
               config_queue_set(
                   &queue, (struct config_option){name, json_string_value(value), NULL}, error);
    }
    judge->plugin->solver =
        good ? loading_run(&judge->plugin->pool, &queue, LOADING_PREPARE, error) : NULL;
    return judge->plugin->solver != NULL;
}

static struct extent extent_of(struct bytes bytes)
{
    return (struct extent){sealed_copy_bytes(bytes.data, bytes.length), 0, bytes.length};
}

static bool take_answer(struct result *result, struct buffer *text, struct error *error)
{
    int fd = sealed_begin();
    bool good = bundle_seal(&result->files, error) &&
                ((fd >= 0 && bundle_write(&result->files, RESULT_ANSWER, fd) &&
                  lseek(fd, 0, SEEK_SET) == 0 && file_read(fd, PTRDIFF_MAX, text)) ||
                 error_system(error, "can't take what the plugin wrote"));
    file_close(&fd);
    return good;
}

static bool solve(struct judge *judge, struct test *test, struct error *error)
{
    struct result result = local_pool_result();
    struct buffer answer = {0};
    struct solving solving = {.solver = judge->plugin->solver,
                              .input = extent_of(test->input).fd,
                              .input_size = test->input.length,
                              .name = test->name,
                              .result = &result};
    local_pool_solve(&judge->plugin->pool, &solving);
    bool good = solving.end == SOLVING_ANSWERED && take_answer(&result, &answer, error);
    if (solving.end >= SOLVING_POSTPONED) {
        error_status(error, FAULT_MACHINE, "%s", solving.error.message);
    } else if (solving.end != SOLVING_ANSWERED) {
        result_explain(&result, error);
        error_prefix(error, "the plugin gives it no answer");
    }
    if (good) {
        test->answer =
            (struct bytes){arena_copy(&judge->arena, answer.data, answer.length), answer.length};
    }
    buffer_free(&answer);
    file_close(&solving.input);
    result_free(&result);
    return good;
}

bool plugin_answer(struct judge *judge, struct test *test, struct error *error)
{
    if (test->answer.data != NULL) {
        return true;
    }
    struct arena *arena = &judge->arena;
    struct pack given = {0};
    struct pack known = {0};
    const char *settings = arena_take_text(arena, json_dumps(settings_of(judge), JSON_SORT_KEYS));
    pack_add(&given, "settings", (struct bytes){settings, strlen(settings)}, arena);
    pack_add(&given, "input", test->input, arena);
    struct cache_key key = cache_key_of(given);
    if (cache_find(judge, CACHE_PROGRAMS, key, &known) && known.count == 1) {
        test->answer = known.items->bytes;
        return true;
    }
    if (!load(judge, error) || !solve(judge, test, error)) {
        return false;
    }
    cache_keep(judge, CACHE_PROGRAMS, key,
               (struct pack){&(struct packed){"answer", test->answer}, 1});
    return true;
}

bool plugin_checks(const struct judge *judge)
{
    return json_is_true(json_object_get(settings_of(judge), "checks"));
}

bool plugin_check(struct judge *judge, const struct test *test, struct bytes output, bool *accepts,
                  struct buffer *remark, struct error *error)
{
    if (!load(judge, error)) {
        return false;
    }
    struct extent parts[] = {extent_of(test->input), extent_of(test->answer), extent_of(output)};
    struct result result = local_pool_result();
    struct task task = {.kind = TASK_CUSTOM,
                        .solver = judge->plugin->solver,
                        .input = test_case_make(&(struct comparison){.reveals = true}, parts),
                        .name = test->name,
                        .parts = 1,
                        .result = &result};
    bool good = task.input >= 0 || error_system(error, "can't hand the plugin a test");
    if (good) {
        local_pool_run(&judge->plugin->pool, &task);
        *accepts = task.value == VERDICT_ACCEPTED;
        good = task.end == TASK_RETURNED && task.status == GRADERD_OK &&
               task.value >= VERDICT_ACCEPTED && task.value <= VERDICT_TOO_SHORT;
        if (task.end == TASK_RETURNED) {
            result_explain(&result, &task.error);
        }
        good = good
                   ? take_answer(&result, remark, error)
                   : error_status(error, task.end >= TASK_POSTPONED ? FAULT_MACHINE : FAULT_PACKAGE,
                                  "the plugin's check failed: %s", task.error.message);
    }
    for (size_t i = 0; i < TEST_CASE_PART_COUNT; i++) {
        file_close(&parts[i].fd);
    }
    file_close(&task.input);
    result_free(&result);
    return good;
}

void plugin_close(struct judge *judge)
{
    if (judge->plugin != NULL) {
        solver_release(judge->plugin->solver);
        local_pool_close(&judge->plugin->pool);
    }
}
