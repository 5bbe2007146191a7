/* What a queue's config names for grading. The grader parses it once, when the config is loaded. */
#include "base/path.h"
#include "exams/state.h"

#include <stdlib.h>

static bool pin_file(uv_loop_t *own_loop, const struct lane *lane, enum grader_message_kind order,
                     const struct config_path *file, struct error *error)
{
    if (file->path == NULL) {
        return true;
    }
    struct request request = {0};
    orders_add_text(&request.orders, order, file->path);
    request_run(own_loop, &request);
    struct bytes parsed = request_find(&request, NEWS_ENTRY);
    bool good = request.end == REQUEST_PASSED && parsed.data != NULL;
    if (good) {
        struct record_entry entry = orders_entry(parsed);
        entry.folder = lane->name;
        orders_add_entry(&((struct exam_lane *)lane->state)->pins, ORDER_PIN, entry);
    } else {
        error_set(error, "%s: queue %s: %s: %s", file->origin, lane->name,
                  order == ORDER_PIN_KEY ? "key" : "roster", request.text);
    }
    request_free(&request);
    return good;
}

static void pin_tests(const struct lane *lane, struct buffer *pins)
{
    struct method_case test;
    for (size_t i = 0; (test = lane->method->case_at(lane->method_state, i)).name != NULL; i++) {
        struct record_label label = {.kind = DOCUMENT_TESTS,
                                     .test = test.name,
                                     .dropped_name = lane->queue->counts_in,
                                     .basis = test.digest};
        orders_add_entry(pins, ORDER_PIN,
                         (struct record_entry){.folder = lane->name, .label = label});
    }
}

bool pins_load(uv_loop_t *own_loop, struct lane *lane, struct error *error)
{
    const struct config_queue *queue = lane->queue;
    if (!config_queue_has_students(queue) && !lane->solver->reports_sheets) {
        const char *origin = queue->key.origin != NULL ? queue->key.origin : queue->roster.origin;
        origin = origin == NULL && queue->teacher_folder != NULL ? queue->origin : origin;
        return origin == NULL ||
               error_set(error,
                         "%s: queue %s grades nothing: %s reports no sheets, and there is no "
                         "\"tests = DIR\"",
                         origin, lane->name, path_name(lane->solver->plugin_path));
    }
    struct exam_lane *own = memory_new(1, sizeof *own);
    lane->state = own;
    own->problems = -1;
    own->takes_layouts = !config_queue_has_students(queue) &&
                         solver_find_option(lane->solver, LAYOUT_OPTION) != NULL;
    if (lane->method != NULL) {
        pin_tests(lane, &own->pins);
    }
    return (!queue->judge.is_on || problems_load(own_loop, lane, error)) &&
           pin_file(own_loop, lane, ORDER_PIN_KEY, &queue->key, error) &&
           pin_file(own_loop, lane, ORDER_PIN_ROSTER, &queue->roster, error);
}

void pins_free(void *state)
{
    struct exam_lane *own = state;
    buffer_free(&own->pins);
    free(own->kind);
    json_decref(own->judging);
    file_close(&own->problems);
    free(own);
}
