#include "service/setup.h"

#include "lib/memory.h"
#include "lib/text.h"
#include "service/pins.h"
#include "workers/loading.h"
#include "workers/test_set.h"

#include <stdlib.h>

struct progress {
    uv_loop_t *loop;
    struct pool *pool;
    struct setup *setup;
    size_t loaded;
    setup_callback *on_end;
    void *context;
};

static void on_loaded(struct solver *solver, const struct error *error, void *context);

/* One at a time, so that the error reported is the file's first, and few workers run at once. */
static void load_next(struct progress *progress)
{
    loading_start(progress->loop, progress->pool,
                  &progress->setup->config->queues[progress->loaded], LOADING_PREPARE, on_loaded,
                  progress);
}

static void finish(struct progress *progress, bool loaded, const struct error *error)
{
    progress->on_end(loaded ? progress->setup : NULL, error, progress->context);
    if (!loaded) {
        setup_release(progress->setup);
    }
    free(progress);
}

static void complete_lane(struct progress *progress)
{
    struct setup *setup = progress->setup;
    size_t index = progress->loaded++;
    struct error error = {0};
    bool loaded = pins_load(&setup->lanes[index], &setup->config->queues[index], &error);
    if (loaded && progress->loaded < setup->config->queue_count) {
        load_next(progress);
    } else {
        finish(progress, loaded, &error);
    }
}

static void on_tests_loaded(struct test_set *tests, const struct error *error, void *context)
{
    struct progress *progress = context;
    progress->setup->lanes[progress->loaded].tests = tests;
    if (tests == NULL) {
        finish(progress, false, error);
    } else {
        complete_lane(progress);
    }
}

static void on_loaded(struct solver *solver, const struct error *error, void *context)
{
    struct progress *progress = context;
    const struct config_queue *queue = &progress->setup->config->queues[progress->loaded];
    progress->setup->lanes[progress->loaded].solver = solver;
    if (solver == NULL) {
        finish(progress, false, error);
    } else if (queue->tests.path != NULL) {
        test_set_load(progress->loop, queue, on_tests_loaded, progress);
    } else {
        complete_lane(progress);
    }
}

void setup_load(uv_loop_t *loop, struct pool *pool, struct config *config, setup_callback *on_end,
                void *context)
{
    struct setup *setup = memory_new(1, sizeof *setup);
    setup->references = 1;
    setup->config = config;
    setup->lane_count = config->queue_count + 1;
    setup->lanes = memory_new(setup->lane_count, sizeof *setup->lanes);
    for (size_t i = 0; i < setup->lane_count; i++) {
        setup->lanes[i].pinned = (struct pinned){.key = -1, .roster = -1};
    }
    for (size_t i = 0; i < config->queue_count; i++) {
        setup->lanes[i].name = config->queues[i].name;
        setup->lanes[i].title = text_format("queue %s", config->queues[i].name);
    }
    setup->lanes[config->queue_count].name = "";
    setup->lanes[config->queue_count].title = text_copy("routing by content");

    struct progress *progress = memory_new(1, sizeof *progress);
    *progress = (struct progress){loop, pool, setup, 0, on_end, context};
    load_next(progress);
}

struct setup *setup_hold(struct setup *setup)
{
    setup->references++;
    return setup;
}

void setup_release(struct setup *setup)
{
    if (setup == NULL || --setup->references > 0) {
        return;
    }
    for (size_t i = 0; i < setup->lane_count; i++) {
        pins_free(&setup->lanes[i]);
        test_set_free(setup->lanes[i].tests);
        solver_release(setup->lanes[i].solver);
        free(setup->lanes[i].pause.reason);
        free(setup->lanes[i].title);
    }
    free(setup->lanes);
    config_free(setup->config);
    free(setup);
}
