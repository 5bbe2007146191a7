/*
 * A config with all its plugins loaded. A reload makes a new one, and each job holds on to the
 * one that it began under.
 */
#ifndef SERVICE_SETUP_H
#define SERVICE_SETUP_H

#include "service/hooks.h"
#include "workers/local_pool.h"

struct setup {
    size_t references;
    struct config *config;
    const struct hooks *hooks;
    struct lane *lanes;
    size_t lane_count;
};

/* Blocks, and takes over `config`. Returns the setup's one reference, or NULL. */
struct setup *setup_load(struct local_pool *local_pool, struct config *config,
                         const struct hooks *hooks, struct error *error);

struct setup *setup_hold(struct setup *setup);
void setup_release(struct setup *setup);

#endif
