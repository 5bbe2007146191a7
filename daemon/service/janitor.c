#include "service/janitor.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/units.h"
#include "intake/route.h"
#include "lib/memory.h"
#include "spool/expiry.h"

/* A sweep reads every finished file's status, so files may get a tenth, or an hour, overdue. */
enum {
    SWEEPS_PER_AGE = 10,
    SHORTEST_INTERVAL = 500,
    LONGEST_INTERVAL = 3600 * 1000
};

static bool may_expire(const void *context, const char *folder)
{
    const struct setup *setup = context;
    return setup->lanes[route_file(setup->config, folder, "")].state == NULL &&
           setup->hooks->queue->may_expire(setup->config, folder);
}

static void sweep(uv_work_t *work)
{
    struct janitor *janitor = CONTAINER_OF(work, struct janitor, work);
    janitor->succeeded = expiry_sweep(janitor->setup->config, may_expire, janitor->setup,
                                      &janitor->cancelled, &janitor->deleted, &janitor->error);
}

static void on_swept(uv_work_t *work, int status)
{
    (void)status;
    struct janitor *janitor = CONTAINER_OF(work, struct janitor, work);
    if (janitor->deleted > 0) {
        log_info("expired", "deleted %zu file%s older than %s (keep)", janitor->deleted,
                 janitor->deleted == 1 ? "" : "s",
                 units_duration(janitor->setup->config->keep).text);
    }
    if (!janitor->succeeded) {
        log_warning("expired", "keep: %s", janitor->error.message);
    }
    setup_release(janitor->setup);
    janitor->setup = NULL;
    janitor->last_sweep = clock_now();
}

int64_t janitor_advance(struct janitor *janitor, struct stages *stages)
{
    struct setup *setup = stages->setup;
    if (setup->config->keep == 0 || janitor->setup != NULL) {
        return INT64_MAX;
    }
    int64_t interval = (int64_t)(setup->config->keep / SWEEPS_PER_AGE);
    interval = interval < SHORTEST_INTERVAL ? SHORTEST_INTERVAL : interval;
    interval = interval > LONGEST_INTERVAL ? LONGEST_INTERVAL : interval;
    if (janitor->last_sweep != 0 && clock_now() < janitor->last_sweep + interval) {
        return janitor->last_sweep + interval;
    }
    janitor->setup = setup_hold(setup);
    stages->hooks->expire(stages->hooks_self);
    uv_queue_work(stages->hot.loop, &janitor->work, sweep, on_swept);
    return INT64_MAX;
}
