#include "service/setup.h"

#include "lib/memory.h"
#include "workers/loading.h"

#include <stdlib.h>

static bool load_lane(struct local_pool *local_pool, struct lane *lane, const struct hooks *hooks,
                      struct error *error)
{
    bool has_plugin = lane->queue->plugin != NULL;
    lane->solver = has_plugin ? loading_run(local_pool, lane->queue, LOADING_PREPARE, error) : NULL;
    lane->kind = lane->solver != NULL ? lane->solver->kind : "";
    if ((has_plugin && lane->solver == NULL) || !hooks->method->load(lane, error)) {
        return false;
    }
    lane->method = lane->method_state != NULL ? hooks->method : NULL;
    return hooks->queue->load(&local_pool->loop, lane, error);
}

struct setup *setup_load(struct local_pool *local_pool, struct config *config,
                         const struct hooks *hooks, struct error *error)
{
    if (!relay_check(&config->remote, error)) {
        config_free(config);
        return NULL;
    }
    struct setup *setup = memory_new(1, sizeof *setup);
    setup->references = 1;
    setup->config = config;
    setup->hooks = hooks;
    setup->lane_count = config->queue_count + 1;
    setup->lanes = ARENA_NEW(&config->arena, struct lane, setup->lane_count);
    setup->lanes[config->queue_count] = (struct lane){config, .index = config->queue_count,
                                                      .name = "", .title = "routing by content"};
    for (size_t i = 0; i < config->queue_count; i++) {
        struct lane *lane = &setup->lanes[i];
        lane->config = config;
        lane->queue = &config->queues[i];
        lane->index = i;
        lane->name = lane->queue->name;
        lane->title = arena_format(&config->arena, "queue %s", lane->name);
        if (!load_lane(local_pool, lane, hooks, error)) {
            setup_release(setup);
            return NULL;
        }
    }
    return setup;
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
    }
    config_free(setup->config);
    free(setup);
}
