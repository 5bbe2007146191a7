#include "service/setup.h"

#include "lib/memory.h"
#include "lib/text.h"
#include "workers/loading.h"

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

static void on_hooks_loaded(const struct error *error, void *context)
{
    struct progress *progress = context;
    if (error == NULL && ++progress->loaded < progress->setup->config->queue_count) {
        load_next(progress);
    } else {
        finish(progress, error == NULL, error != NULL ? error : &(struct error){0});
    }
}

static void on_method_loaded(const struct error *error, void *context)
{
    struct progress *progress = context;
    const struct hooks *hooks = progress->setup->hooks;
    struct lane *lane = &progress->setup->lanes[progress->loaded];
    lane->method = lane->method_state != NULL ? hooks->method : NULL;
    if (error != NULL) {
        finish(progress, false, error);
    } else {
        hooks->queue->load(progress->loop, lane, on_hooks_loaded, progress);
    }
}

static void on_loaded(struct solver *solver, const struct error *error, void *context)
{
    struct progress *progress = context;
    struct lane *lane = &progress->setup->lanes[progress->loaded];
    lane->solver = solver;
    if (solver == NULL) {
        finish(progress, false, error);
    } else {
        progress->setup->hooks->method->load(progress->loop, lane, on_method_loaded, progress);
    }
}

void setup_load(uv_loop_t *loop, struct pool *pool, struct config *config,
                const struct hooks *hooks, setup_callback *on_end, void *context)
{
    struct setup *setup = memory_new(1, sizeof *setup);
    setup->references = 1;
    setup->config = config;
    setup->hooks = hooks;
    setup->lane_count = config->queue_count + 1;
    setup->lanes = memory_new(setup->lane_count, sizeof *setup->lanes);
    for (size_t i = 0; i < setup->lane_count; i++) {
        setup->lanes[i].index = i;
    }
    for (size_t i = 0; i < config->queue_count; i++) {
        setup->lanes[i].queue = &config->queues[i];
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
        if (setup->lanes[i].state != NULL) {
            setup->hooks->queue->unload(setup->lanes[i].state);
        }
        if (setup->lanes[i].method != NULL) {
            setup->hooks->method->unload(setup->lanes[i].method_state);
        }
        solver_release(setup->lanes[i].solver);
        free(setup->lanes[i].pause.reason);
        free(setup->lanes[i].title);
    }
    free(setup->lanes);
    config_free(setup->config);
    free(setup);
}
