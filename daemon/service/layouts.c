#include "service/layouts.h"

#include "base/clock.h"
#include "base/file.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "service/job.h"

#include <stdlib.h>

enum {
    IDLE_LIFE = 5 * 60 * 1000 /* milliseconds; as long as an idle worker's */
};

struct load {
    struct stages *stages;
    struct setup *setup;
    struct solver *base;
    uint64_t stamp;
    char *folder;
    struct layout_trial trial;
};

static void vacate(struct ready_layout *ready)
{
    solver_release(ready->base);
    solver_release(ready->solver);
    stored_layout_free(&ready->layout);
    *ready = (struct ready_layout){0};
}

void layouts_keep(struct layouts *layouts, uint64_t stamp, struct solver *base,
                  struct layout_trial *trial)
{
    struct ready_layout *oldest = layouts->ready;
    for (size_t i = 1; i < LAYOUTS_KEPT; i++) {
        oldest = layouts->ready[i].used_at < oldest->used_at ? &layouts->ready[i] : oldest;
    }
    vacate(oldest);
    for (size_t i = 0; i < trial->layout.count; i++) {
        file_close(&trial->layout.files[i].copy); /* the solver has its own */
    }
    *oldest = (struct ready_layout){stamp,         solver_hold(base), clock_now(), trial->verdict,
                                    trial->layout, trial->solver,     trial->error};
    trial->layout = (struct stored_layout){0};
    trial->solver = NULL;
}

static void on_loaded(struct layout_trial *trial)
{
    struct load *load = CONTAINER_OF(trial, struct load, trial);
    struct layouts *layouts = &load->stages->layouts;
    layouts_keep(layouts, load->stamp, load->base, trial);
    layouts->loading = false;
    layouts->has_news = true;
    setup_release(load->setup);
    free(load->folder);
    free(load);
}

static void start_loading(struct stages *stages, const struct lane *lane, const char *path,
                          const struct layout_place *place)
{
    struct load *load = memory_new(1, sizeof *load);
    load->stages = stages;
    load->setup = setup_hold(stages->setup);
    load->base = lane->solver;
    load->stamp = place->stamp;
    load->folder = text_copy_part(path, place->folder_length);
    load->trial = (struct layout_trial){
        .loop = stages->loop,
        .pool = stages->pool,
        .config = load->setup->config,
        .base = load->base,
        .folder = load->folder,
        .input = -1,
        .on_end = on_loaded,
    };
    stages->layouts.loading = true;
    layout_trial_start(&load->trial);
}

const struct ready_layout *layouts_get(struct stages *stages, const struct lane *lane,
                                       const char *path, const struct layout_place *place)
{
    struct layouts *layouts = &stages->layouts;
    for (size_t i = 0; i < LAYOUTS_KEPT; i++) {
        struct ready_layout *ready = &layouts->ready[i];
        if (ready->stamp == place->stamp && ready->base == lane->solver) {
            ready->used_at = clock_now();
            ready->stamp = ready->verdict >= LAYOUT_BROKE ? 0 : ready->stamp;
            return ready;
        }
    }
    if (!layouts->loading) {
        start_loading(stages, lane, path, place);
    }
    return NULL;
}

int64_t layouts_expire(struct layouts *layouts)
{
    int64_t next = INT64_MAX;
    for (size_t i = 0; i < LAYOUTS_KEPT; i++) {
        struct ready_layout *ready = &layouts->ready[i];
        int64_t due = ready->used_at + IDLE_LIFE;
        if (ready->base != NULL && due <= clock_now()) {
            vacate(ready);
        } else if (ready->base != NULL && due < next) {
            next = due;
        }
    }
    return next;
}

void layouts_clear(struct layouts *layouts)
{
    for (size_t i = 0; i < LAYOUTS_KEPT; i++) {
        vacate(&layouts->ready[i]);
    }
}
