#include "service/service.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "service/dispatch.h"
#include "service/janitor.h"
#include "service/manager.h"
#include "service/metrics.h"
#include "service/status_socket.h"
#include "workers/child/sandbox.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    DESCRIPTORS_WANTED = 16384
};

static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};

/* A config whose plugins are being loaded, off the loop. */
struct loader {
    uv_work_t work;
    struct local_pool local_pool;
    struct config *config;
    struct setup *setup; /* what came of it; or NULL, and `error` says why */
    struct error error;
};

struct service {
    const struct service_options *options;
    uv_loop_t loop;
    struct stages stages;
    struct janitor janitor;
    struct metrics metrics;
    struct status_socket *server;
    uv_prepare_t turn;
    uv_timer_t alarm; /* only wakes the loop, for the turn to run */
    uv_timer_t watchdog;
    uv_signal_t signals[COUNT_OF(SIGNALS)];
    bool loading;
    struct loader loader;
    bool reload_wanted;
    char *reload_failure; /* why the config in force isn't the one on disk, or NULL */
    bool announced;
    enum service_end end;
};

static struct hooks_status hooks_status(const struct stages *stages)
{
    return stages->hooks_self != NULL ? stages->hooks->status(stages->hooks_self)
                                      : (struct hooks_status){0};
}

static int64_t advance_hooks(struct stages *stages, bool retry)
{
    stages->hot.is_stalled = stages->committer.stalled;
    stages->hot.is_paused = dispatch_is_paused(stages);
    return stages->hooks->advance(stages->hooks_self, retry);
}

/* Brings all but intake in line with the current setup. */
static void configure(struct service *service)
{
    struct stages *stages = &service->stages;
    stages->hot.config = stages->setup->config;
    stages->hot.lanes = stages->setup->lanes;
    stages->hot.lane_count = stages->setup->lane_count;
    if (stages->hooks_self == NULL) {
        stages->hooks_self = stages->hooks->open(&stages->hot);
    }
    relay_configure(stages->hot.relay, &stages->setup->config->remote);
    pool_refresh(stages->hot.pool, stages->setup->config->workers);
    stages->hooks->configure(stages->hooks_self);
    metrics_configure(&service->metrics);
}

static bool is_busy(const struct service *service)
{
    return service->loading || service->stages.running > 0 || service->stages.committer.busy ||
           service->janitor.setup != NULL || hooks_status(&service->stages).is_busy;
}

static void stop(struct service *service)
{
    /* A running job's input is still in the inbox, so killing its worker is requeueing it. */
    service->stages.stopping = true;
    manager_say_stopping();
    if (service->stages.hooks_self != NULL) {
        service->stages.hooks->stop(service->stages.hooks_self);
    }
    if (service->loading) {
        uv_async_send(&service->loader.local_pool.stopper);
    }
    pool_stop(service->stages.hot.pool);
    service->janitor.cancelled = true;
}

static void announce(struct service *service, const char *event)
{
    const struct config *config = service->stages.setup->config;
    struct buffer names = {0};
    for (size_t i = 0; i < config->queue_count; i++) {
        buffer_append_item(&names, config->queues[i].name);
    }
    char *status =
        text_format("watching %s for %s", config->folders[FOLDER_INBOX], buffer_text(&names));
    log_info(event, "%s: %s", event, status);
    manager_say_ready(status);
    free(status);
    buffer_free(&names);
}

static void refuse_reload(struct service *service, const struct error *error)
{
    text_replace(&service->reload_failure, error->message);
    log_error("reload", "reload failed, so the old config stays in force: %s", error->message);
    manager_say_ready("the last reload failed, so the old config is in force");
}

static void take_reload(struct service *service, struct setup *setup)
{
    struct stages *stages = &service->stages;
    intake_reconfigure(stages->hot.intake, setup->config);
    setup_release(stages->setup);
    stages->setup = setup;
    configure(service);
    text_replace(&service->reload_failure, NULL);
    announce(service, "reloaded");
}

static bool open_stages(struct service *service, struct error *error)
{
    struct stages *stages = &service->stages;
    const struct config *config = stages->setup->config;
    if (!committer_open(&stages->committer, &service->loop, config, job_on_commit_end, error)) {
        return false;
    }
    stages->hot.intake =
        intake_start(&service->loop, config, service->options->once, stages->hooks->leads, error);
    return stages->hot.intake != NULL;
}

static void take_first_setup(struct service *service, struct setup *setup, struct error *error)
{
    service->stages.setup = setup;
    if (setup == NULL || !open_stages(service, error)) {
        log_error("error", "%s", error->message);
        service->end = SERVICE_NOT_STARTED;
        stop(service);
        return;
    }
    configure(service);
    service->server =
        status_socket_open(&service->loop, &service->stages, &service->reload_failure);
    if (!sandbox_has_landlock()) {
        log_warning("sandbox", "this kernel has no Landlock, so plugins can read whatever the "
                               "daemon can; the rest of the sandbox holds");
    }
}

static void take_outcome(struct service *service, struct setup *setup, struct error *error)
{
    if (service->stages.stopping) {
        setup_release(setup);
    } else if (service->stages.setup == NULL) {
        take_first_setup(service, setup, error);
    } else if (setup != NULL) {
        take_reload(service, setup);
    } else {
        refuse_reload(service, error);
    }
}

static void load(uv_work_t *work)
{
    struct service *service = CONTAINER_OF(work, struct service, loader.work);
    struct loader *loader = &service->loader;
    loader->setup =
        setup_load(&loader->local_pool, loader->config, service->options->hooks, &loader->error);
}

static void on_loaded(uv_work_t *work, int status)
{
    (void)status;
    struct service *service = CONTAINER_OF(work, struct service, loader.work);
    service->loading = false;
    local_pool_close(&service->loader.local_pool);
    take_outcome(service, service->loader.setup, &service->loader.error);
}

static void start_loading(struct service *service)
{
    struct loader *loader = &service->loader;
    struct error *error = &loader->error;
    const struct setup *old = service->stages.setup;
    loader->config = config_load(service->options->config_file, service->options->root, error);
    service->loading =
        loader->config != NULL &&
        (old == NULL || config_has_same_folders(loader->config, old->config, error)) &&
        local_pool_open(&loader->local_pool, false, error);
    if (service->loading) {
        uv_queue_work(&service->loop, &loader->work, load, on_loaded);
    } else {
        config_free(loader->config);
        take_outcome(service, NULL, error);
    }
}

static void report_left_over(const struct intake_item *item, void *context)
{
    struct service *service = context;
    const struct lane *lane = &service->stages.setup->lanes[item->lane];
    if (item->stuck) {
        service->end = SERVICE_LEFT_WORK; /* it was logged when it was found */
    } else if (!item->in_line && !item->handed_out) {
        char *path = path_join(item->folder, item->name);
        log_about(LOG_LEVEL_INFO, &(struct log_topic){"waiting", lane->name, path},
                  "left %s in the inbox: %s", path, item->reason);
        free(path);
    }
}

static void stop_if_all_is_handled(struct service *service)
{
    struct stages *stages = &service->stages;
    if (is_busy(service) || intake_is_scanning(stages->hot.intake) ||
        intake_has_settling(stages->hot.intake) || hooks_status(stages).has_work) {
        return;
    }
    if (dispatch_is_paused(stages) || stages->tallies.refused > 0 ||
        hooks_status(stages).fell_short) {
        service->end = SERVICE_LEFT_WORK;
    }
    intake_each(stages->hot.intake, report_left_over, service);
    stop(service);
}

static void report_progress(const struct service *service)
{
    const struct stages *stages = &service->stages;
    uint64_t left = stages->running + stages->committing;
    for (size_t i = 0; i < stages->setup->lane_count; i++) {
        left += intake_count_in_line(stages->hot.intake, i);
    }
    service->options->on_progress(stages->tallies.answered + stages->tallies.refused, left);
}

static void do_nothing(uv_timer_t *alarm)
{
    (void)alarm;
}

static void wake_at(struct service *service, int64_t due)
{
    if (due != INT64_MAX) {
        int64_t now = clock_now();
        uv_timer_start(&service->alarm, do_nothing, due > now ? (uint64_t)(due - now) : 0, 0);
    }
}

static int64_t sweep(struct service *service)
{
    /* While a commit is unfinished, its recovery may still need to see the input in done. */
    return service->stages.committer.stalled ? INT64_MAX
                                             : janitor_advance(&service->janitor, &service->stages);
}

static void work_once(struct service *service)
{
    bool more = dispatch_jobs(&service->stages, false);
    int64_t commit_due = committer_advance(&service->stages.committer, false);
    sweep(service);
    wake_at(service, clock_earlier(commit_due, advance_hooks(&service->stages, false)));
    if (service->options->on_progress != NULL) {
        report_progress(service);
    }
    if (more) {
        wake_at(service, 0);
    } else if (commit_due == INT64_MAX) {
        stop_if_all_is_handled(service);
    }
}

static void work(struct service *service)
{
    struct stages *stages = &service->stages;
    if (!service->announced && !intake_is_scanning(stages->hot.intake)) {
        service->announced = true;
        announce(service, "ready");
    }
    if (service->announced && service->reload_wanted && !service->loading) {
        service->reload_wanted = false;
        manager_say_reloading();
        start_loading(service);
    }
    bool more = dispatch_jobs(stages, true);
    int64_t due = committer_advance(&stages->committer, true);
    due = clock_earlier(due, dispatch_review_pauses(stages));
    due = clock_earlier(due, sweep(service));
    due = clock_earlier(due, advance_hooks(stages, true));
    wake_at(service, more ? 0 : due);
}

static void close_if_quiet(struct service *service)
{
    struct stages *stages = &service->stages;
    if (stages->committer.spool != NULL) {
        committer_hurry(&stages->committer);
        committer_advance(&stages->committer, false);
    }
    if (is_busy(service)) {
        return;
    }
    status_socket_close(service->server);
    metrics_finish(&service->metrics);
    if (stages->committer.spool != NULL) {
        committer_close(&stages->committer);
    }
    if (stages->hooks_self != NULL) {
        stages->hooks->close(stages->hooks_self);
    }
    if (stages->hot.intake != NULL) {
        intake_close(stages->hot.intake);
        log_info("stopped", "stopped: %ju answered, %ju refused",
                 (uintmax_t)stages->tallies.answered, (uintmax_t)stages->tallies.refused);
    }
    setup_release(stages->setup);
    arena_free(&stages->tallies.arena);
    free(service->reload_failure);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_close((uv_handle_t *)&service->signals[i], NULL);
        signal(SIGNALS[i], SIG_IGN); /* libuv has just restored the default, which kills */
    }
    uv_close((uv_handle_t *)&service->metrics.timer, NULL);
    uv_close((uv_handle_t *)&service->watchdog, NULL);
    uv_close((uv_handle_t *)&service->alarm, NULL);
    uv_close((uv_handle_t *)&service->turn, NULL);
}

/* Runs just before the loop sleeps, so no stage has to tell another that something changed. */
static void on_turn(uv_prepare_t *turn)
{
    struct service *service = CONTAINER_OF(turn, struct service, turn);
    if (!service->stages.stopping && service->stages.hot.intake != NULL) {
        (service->options->once ? work_once : work)(service);
    }
    if (service->stages.stopping) {
        close_if_quiet(service);
    }
}

static void on_signal(uv_signal_t *handle, int signal)
{
    struct service *service = handle->data;
    if (signal == SIGHUP && !service->options->once) {
        service->reload_wanted = true;
    } else {
        stop(service);
    }
}

static void prepare_process(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGIO, SIG_IGN);   /* sent if a writer comes in the instant that we hold a lease */
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is a full disk by another name */
    struct rlimit descriptors;
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0 && descriptors.rlim_cur < DESCRIPTORS_WANTED) {
        rlim_t most = descriptors.rlim_max;
        descriptors.rlim_cur = most < DESCRIPTORS_WANTED ? most : DESCRIPTORS_WANTED;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
    manager_connect();
}

static void open_handles(struct service *service)
{
    uv_loop_t *loop = &service->loop;
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        uv_signal_init(loop, &service->signals[i]);
        service->signals[i].data = service;
        uv_signal_start(&service->signals[i], on_signal, SIGNALS[i]);
    }
    uv_timer_init(loop, &service->alarm);
    uv_prepare_init(loop, &service->turn);
    uv_prepare_start(&service->turn, on_turn);
    manager_start_watchdog(loop, &service->watchdog);
    uv_timer_init(loop, &service->metrics.timer);
}

enum service_end service_run(const struct service_options *options)
{
    prepare_process();
    struct service service = {.options = options, .metrics.stages = &service.stages};
    int status = uv_loop_init(&service.loop);
    if (status != 0) {
        log_error("error", "%s", uv_strerror(status));
        return SERVICE_NOT_STARTED;
    }
    open_handles(&service);
    service.stages.hooks = options->hooks->queue;
    service.stages.hot.loop = &service.loop;
    service.stages.hot.pool = pool_new(&service.loop, 0, false);
    service.stages.hot.relay = pool_open_relay(service.stages.hot.pool, !options->once);
    start_loading(&service);

    uv_run(&service.loop, UV_RUN_DEFAULT);
    pool_close(service.stages.hot.pool);
    intake_free(service.stages.hot.intake);
    if (uv_loop_close(&service.loop) != 0) {
        abort(); /* a handle was never closed, which is a bug */
    }
    return service.end;
}
