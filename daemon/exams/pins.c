/* What a queue's config names for grading. The grader parses it once, when the config is loaded. */
#include "base/path.h"
#include "exams/state.h"

#include <stdlib.h>

struct pinning {
    uv_loop_t *loop;
    struct lane *lane;
    const struct config_path *file; /* the last that was looked at */
    struct request request;
    struct request_line line;
    lane_callback *on_end;
    void *context;
};

static void finish(struct pinning *pinning, const struct error *error)
{
    struct pinning ended = *pinning;
    free(pinning);
    ended.on_end(error, ended.context);
}

static void pin_next(struct pinning *pinning)
{
    const struct config_queue *queue = pinning->lane->queue;
    if (pinning->file == &queue->roster) {
        finish(pinning, NULL);
        return;
    }
    pinning->file = pinning->file == NULL ? &queue->key : &queue->roster;
    if (pinning->file->path == NULL) {
        pin_next(pinning);
        return;
    }
    orders_add_text(&pinning->request.orders,
                    pinning->file == &queue->key ? ORDER_PIN_KEY : ORDER_PIN_ROSTER,
                    pinning->file->path);
    request_join(&pinning->line, &pinning->request);
    request_advance(pinning->loop, &pinning->line);
}

static void on_parsed(struct request *request)
{
    struct pinning *pinning = CONTAINER_OF(request, struct pinning, request);
    const struct lane *lane = pinning->lane;
    struct bytes parsed = request_find(request, NEWS_ENTRY);
    struct error error;
    error_set(&error, "%s: queue %s: %s: %s", pinning->file->origin, lane->name,
              pinning->file == &lane->queue->key ? "key" : "roster", request->text);
    bool good = request->end == REQUEST_PASSED && parsed.data != NULL;
    if (good) {
        struct record_entry entry = orders_entry(parsed);
        entry.folder = lane->name;
        orders_add_entry(&((struct exam_lane *)lane->state)->pins, ORDER_PIN, entry);
    }
    request_free(request);
    if (good) {
        pin_next(pinning);
    } else {
        finish(pinning, &error);
    }
}

static void pin_tests(const struct lane *lane, struct buffer *pins)
{
    struct method_case test;
    for (size_t i = 0; (test = lane->method->case_at(lane->method_state, i)).name != NULL; i++) {
        struct record_label label = {
            .kind = DOCUMENT_TESTS, .test = test.name, .basis = test.digest};
        orders_add_entry(pins, ORDER_PIN,
                         (struct record_entry){.folder = lane->name, .label = label});
    }
}

void pins_load(uv_loop_t *loop, struct lane *lane, lane_callback *on_end, void *context)
{
    const struct config_queue *queue = lane->queue;
    if (!lane->solver->reports_sheets && lane->method == NULL) {
        const char *origin = queue->key.origin != NULL ? queue->key.origin : queue->roster.origin;
        origin = origin == NULL && queue->teacher_folder != NULL ? queue->origin : origin;
        struct error error;
        error_set(&error,
                  "%s: queue %s grades nothing: %s reports no sheets, and there is no "
                  "\"tests = DIR\"",
                  origin != NULL ? origin : "", lane->name, path_name(lane->solver->plugin_path));
        on_end(origin != NULL ? &error : NULL, context);
        return;
    }
    struct exam_lane *own = memory_new(1, sizeof *own);
    lane->state = own;
    own->takes_layouts =
        lane->method == NULL && solver_find_option(lane->solver, LAYOUT_OPTION) != NULL;
    if (lane->method != NULL) {
        pin_tests(lane, &own->pins);
    }
    struct pinning *pinning = memory_new(1, sizeof *pinning);
    *pinning = (struct pinning){loop, lane, .request.on_end = on_parsed, .on_end = on_end,
                                .context = context};
    pin_next(pinning);
}

void pins_free(void *state)
{
    struct exam_lane *own = state;
    buffer_free(&own->pins);
    free(own);
}
