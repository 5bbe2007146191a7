/* The problems that a queue's config sets. The judge packs them once, when the config is loaded. */
#include "base/sealed.h"
#include "config/judging.h"
#include "exams/state.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

/* Another plugin or other options may move verdicts. A new build only outdates its answers. */
static void add_plugin(json_t *settings, const struct lane *lane)
{
    const struct config_queue *queue = lane->queue;
    json_t *options = json_object();
    for (size_t i = 0; i < queue->option_count; i++) {
        json_object_set_new(options, queue->options[i].name, json_text(queue->options[i].value));
    }
    json_t *plugin =
        json_pack("{s:s, s:b, s:o}", "name", json_member_text(lane->solver->description, "name"),
                  "checks", lane->solver->checks, "options", options);
    char *text = memory_check(json_dumps(plugin, JSON_SORT_KEYS));
    json_t *basis = json_object_get(settings, "basis");
    json_integer_set(basis, json_integer_value(basis) ^
                                (json_int_t)(text_hash(text, strlen(text)) >> 3 << 2));
    free(text);
    struct stat status = {0};
    stat(queue->plugin, &status);
    json_object_set_new(plugin, "build", json_integer((json_int_t)file_fingerprint(&status)));
    json_object_set_new(plugin, "base", queue->base != NULL ? json_text(queue->base) : json_null());
    json_object_set_new(settings, "plugin", plugin);
}

void problems_order(struct request *request, const struct lane *lane, json_t *order)
{
    json_object_set(order, "settings", ((const struct exam_lane *)lane->state)->judging);
    char *text = memory_check(json_dumps(order, JSON_COMPACT));
    orders_add_text(&request->orders, ORDER_JUDGE, text);
    free(text);
    json_decref(order);
}

bool problems_load(uv_loop_t *own_loop, struct lane *lane, struct error *error)
{
    const struct config_queue *queue = lane->queue;
    const struct config_path *folder = &queue->judge.problem;
    struct exam_lane *own = lane->state;
    own->judging = config_judge_settings(lane->config, queue);
    if (lane->solver != NULL) {
        add_plugin(own->judging, lane);
    }
    lane->kind = own->kind = lane->solver != NULL ? text_format(JUDGE_KIND_WITH, lane->solver->kind)
                                                  : text_copy(JUDGE_KIND);
    int pack = sealed_begin();
    struct request request = {
        .judge_files = (int[JUDGE_FILE_COUNT]){
            -1, -1, pack, lane->solver != NULL ? lane->solver->plugin_copy : -1}};
    problems_order(&request, lane,
                   json_pack("{s:s, s:o}", "action", JUDGE_PACK, "folder",
                             json_text(folder->path != NULL ? folder->path : "")));
    request_run(own_loop, &request);
    struct record_entry pin = orders_entry(request_find(&request, NEWS_ENTRY));
    own->problems = sealed_finish(pack, request.end == REQUEST_PASSED);
    bool good =
        request.end != REQUEST_PASSED ? error_set(error, "%s", request.text)
        : own->problems < 0
            ? error_system(error, "can't keep its problems")
            : *request.text != '\0' || queue->teacher_folder != NULL ||
                  error_set(error, "it has no problem: judge.problem must name a folder of tests "
                                   "such as 01.in and 01.ans, "
                                   "a package, or a folder of those; or give it a teacher_folder");
    pin.folder = lane->name;
    pin.label =
        (struct record_label){.kind = DOCUMENT_TESTS,
                              .dropped_name = queue->counts_in,
                              .basis = json_integer_value(json_object_get(own->judging, "basis"))};
    orders_add_entry(&own->pins, ORDER_PIN, pin);
    request_free(&request);
    return good ||
           error_prefix(error, "%s: queue %s",
                        folder->origin != NULL ? folder->origin : queue->origin, lane->name);
}
