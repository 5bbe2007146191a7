/*
 * A config with all its plugins loaded. A reload makes a new one, and each job holds on to the
 * one that it began under.
 */
#ifndef SERVICE_SETUP_H
#define SERVICE_SETUP_H

#include "service/hooks.h"

struct setup {
    size_t references;
    struct config *config;
    const struct hooks *hooks;
    struct lane *lanes;
    size_t lane_count;
};

/* Gets the setup's one reference, or NULL and why. */
typedef void setup_callback(struct setup *setup, const struct error *error, void *context);

/* Takes over `config`. `on_end` is called from the loop. */
void setup_load(uv_loop_t *loop, struct pool *pool, struct config *config,
                const struct hooks *hooks, setup_callback *on_end, void *context);

struct setup *setup_hold(struct setup *setup);
void setup_release(struct setup *setup);

#endif
