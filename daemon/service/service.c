#include "service/service.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/path.h"
#include "service/janitor.h"
#include "service/job.h"
#include "workers/child/sandbox.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    LOOKS_PER_TURN = 256, /* files examined before the loop attends to anything else */
    DESCRIPTORS_WANTED = 16384
};

static const int STOP_SIGNALS[] = {SIGTERM, SIGINT};

struct service {
    const struct service_options *options;
    uv_loop_t loop;
    struct stages stages;
    struct janitor janitor;
    uv_prepare_t turn;
    uv_timer_t alarm; /* only wakes the loop, for the turn to run */
    uv_signal_t stop_signals[COUNT_OF(STOP_SIGNALS)];
    size_t next_lane;
    bool loading;
    bool announced;
    bool stopping;
    enum service_end end;
};

static void do_nothing(uv_timer_t *alarm)
{
    (void)alarm;
}

static bool lane_may_start(const struct service *service, size_t lane, int64_t now)
{
    const struct stages *stages = &service->stages;
    const struct lane *own = &stages->setup->lanes[lane];
    if (own->pause.reason != NULL &&
        (service->options->once || pause_holds(&own->pause, now) || own->running > 0)) {
        return false;
    }
    return intake_count_in_line(stages->intake, lane) > 0 && job_has_room(stages, lane);
}

static void look_at_next_file(struct service *service, size_t lane)
{
    struct stages *stages = &service->stages;
    struct arrival arrival;
    struct error error;
    enum intake_take take = intake_take(stages->intake, lane, &arrival, &error);
    if (take == INTAKE_TAKEN) {
        job_start(stages, lane, &arrival);
    } else if (take == INTAKE_TROUBLE) {
        struct lane *own = &stages->setup->lanes[lane];
        pause_begin(&own->pause, own->title, error.message);
    }
}

/* Takes a file from each lane in turn while any can start. Returns whether it had to break off. */
static bool start_jobs(struct service *service)
{
    size_t lane_count = service->stages.setup->lane_count;
    int64_t now = clock_now();
    size_t looks = 0;
    size_t lane = service->next_lane % lane_count;
    for (size_t idle = 0; idle < lane_count && looks < LOOKS_PER_TURN;) {
        if (lane_may_start(service, lane, now)) {
            look_at_next_file(service, lane);
            service->next_lane = lane + 1;
            looks++;
            idle = 0;
        } else {
            idle++;
        }
        lane = (lane + 1) % lane_count;
    }
    return looks == LOOKS_PER_TURN;
}

/* Ends the pauses of lanes that have no work left, and returns when the next pause runs out. */
static int64_t review_pauses(struct service *service)
{
    struct stages *stages = &service->stages;
    int64_t now = clock_now();
    const struct pause *publishing = &stages->committer.pause;
    int64_t next = publishing->reason && !stages->committer.busy ? publishing->until : INT64_MAX;
    for (size_t i = 0; i < stages->setup->lane_count; i++) {
        struct lane *lane = &stages->setup->lanes[i];
        if (pause_holds(&lane->pause, now)) {
            next = lane->pause.until < next ? lane->pause.until : next;
        } else if (lane->running == 0 && intake_count_in_line(stages->intake, i) == 0) {
            pause_end(&lane->pause, lane->title);
        } else if (lane->pause.reason != NULL && lane_may_start(service, i, now)) {
            next = now; /* it ran out just after start_jobs looked */
        }
    }
    return next;
}

static void report_left_over(const struct intake_item *item, void *context)
{
    struct service *service = context;
    const struct lane *lane = &service->stages.setup->lanes[item->lane];
    if (item->stuck) {
        service->end = SERVICE_LEFT_WORK; /* it was logged when it was found */
    } else if (lane->pause.reason == NULL && service->stages.committer.pause.reason == NULL) {
        char *path = path_join(item->folder, item->name);
        log_about(LOG_LEVEL_INFO, &(struct log_topic){"waiting", lane->name, path},
                  "left %s in the inbox: %s", path, item->reason);
        free(path);
    }
}

static bool is_busy(const struct service *service)
{
    return service->loading || service->stages.running > 0 || service->stages.committer.busy ||
           janitor_is_busy(&service->janitor);
}

static void stop(struct service *service)
{
    /* A running job's input is still in the inbox, so killing its worker is requeueing it. */
    service->stopping = true;
    pool_stop(service->stages.pool);
    janitor_cancel(&service->janitor);
}

static void stop_if_all_is_handled(struct service *service)
{
    struct stages *stages = &service->stages;
    if (is_busy(service) || intake_is_scanning(stages->intake) ||
        intake_has_settling(stages->intake)) {
        return;
    }
    bool paused = stages->committer.pause.reason != NULL;
    for (size_t i = 0; i < stages->setup->lane_count; i++) {
        paused = paused || stages->setup->lanes[i].pause.reason != NULL;
    }
    if (paused || stages->refused > 0) {
        service->end = SERVICE_LEFT_WORK;
    }
    intake_each(stages->intake, report_left_over, service);
    stop(service);
}

static void report_progress(const struct service *service)
{
    const struct stages *stages = &service->stages;
    uint64_t left = stages->running;
    for (size_t i = 0; i < stages->setup->lane_count; i++) {
        left += intake_count_in_line(stages->intake, i);
    }
    service->options->on_progress(stages->answered + stages->refused, left + stages->committing);
}

static void announce(struct service *service)
{
    const struct config *config = service->stages.setup->config;
    struct buffer names = {0};
    for (size_t i = 0; i < config->queue_count; i++) {
        buffer_append_item(&names, config->queues[i].name);
    }
    log_info("ready", "ready: watching %s for %s", config->folders[FOLDER_INBOX],
             buffer_text(&names));
    buffer_free(&names);
    service->announced = true;
}

static void work(struct service *service)
{
    struct stages *stages = &service->stages;
    bool once = service->options->once;
    if (!once && !service->announced && !intake_is_scanning(stages->intake)) {
        announce(service);
    }
    bool more = start_jobs(service);
    committer_advance(&stages->committer, !once);
    if (service->options->on_progress != NULL) {
        report_progress(service);
    }
    /* While a commit is unfinished, recovery may still need to see its input in done. */
    int64_t sweep = stages->committer.stalled
                        ? INT64_MAX
                        : janitor_advance(&service->janitor, &service->loop, stages->setup);
    int64_t due = once ? INT64_MAX : review_pauses(service);
    due = !once && sweep < due ? sweep : due;
    int64_t now = clock_now();
    if (more || due != INT64_MAX) {
        uv_timer_start(&service->alarm, do_nothing, more || due < now ? 0 : (uint64_t)(due - now),
                       0);
    } else if (once) {
        stop_if_all_is_handled(service);
    }
}

static void close_if_quiet(struct service *service)
{
    struct stages *stages = &service->stages;
    if (stages->committer.spool != NULL) {
        committer_advance(&stages->committer, false);
    }
    if (is_busy(service)) {
        return;
    }
    if (stages->committer.spool != NULL) {
        committer_close(&stages->committer);
    }
    if (stages->intake != NULL) {
        intake_close(stages->intake);
        log_info("stopped", "stopped: %ju answered, %ju refused", (uintmax_t)stages->answered,
                 (uintmax_t)stages->refused);
    }
    setup_release(stages->setup);
    pool_close(stages->pool);
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        uv_close((uv_handle_t *)&service->stop_signals[i], NULL);
        signal(STOP_SIGNALS[i], SIG_IGN); /* libuv has just restored the default, which kills */
    }
    uv_close((uv_handle_t *)&service->alarm, NULL);
    uv_close((uv_handle_t *)&service->turn, NULL);
}

/* Runs just before the loop sleeps, so no stage has to tell another that something changed. */
static void on_turn(uv_prepare_t *turn)
{
    struct service *service = CONTAINER_OF(turn, struct service, turn);
    if (!service->stopping && service->stages.intake != NULL) {
        work(service);
    }
    if (service->stopping) {
        close_if_quiet(service);
    }
}

static void on_stop_signal(uv_signal_t *handle, int signal)
{
    (void)signal;
    stop(handle->data);
}

static bool open_stages(struct service *service, struct error *error)
{
    struct stages *stages = &service->stages;
    const struct config *config = stages->setup->config;
    if (!committer_open(&stages->committer, &service->loop, config, job_on_commit_end, error)) {
        return false;
    }
    stages->intake = intake_start(&service->loop, config, service->options->once, error);
    return stages->intake != NULL;
}

static void on_first_setup(struct setup *setup, const struct error *failure, void *context)
{
    struct service *service = context;
    struct error error = *failure;
    service->loading = false;
    service->stages.setup = setup;
    if (service->stopping) {
        return;
    }
    if (setup == NULL || !open_stages(service, &error)) {
        log_error("error", "%s", error.message);
        service->end = SERVICE_NOT_STARTED;
        stop(service);
        return;
    }
    pool_refresh(service->stages.pool, setup->config->workers);
    if (!sandbox_has_landlock()) {
        log_warning("sandbox", "this kernel has no Landlock, so plugins can read whatever the "
                               "daemon can; the rest of the sandbox holds");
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
}

enum service_end service_run(const struct service_options *options)
{
    prepare_process();
    struct error error;
    struct config *config = config_load(options->config_file, options->root, &error);
    if (config == NULL) {
        log_error("error", "%s", error.message);
        return SERVICE_NOT_STARTED;
    }
    struct service service = {.options = options, .loading = true};
    int status = uv_loop_init(&service.loop);
    if (status != 0) {
        log_error("error", "can't start the loop: %s", uv_strerror(status));
        config_free(config);
        return SERVICE_NOT_STARTED;
    }
    for (size_t i = 0; i < COUNT_OF(STOP_SIGNALS); i++) {
        uv_signal_init(&service.loop, &service.stop_signals[i]);
        service.stop_signals[i].data = &service;
        uv_signal_start(&service.stop_signals[i], on_stop_signal, STOP_SIGNALS[i]);
    }
    uv_timer_init(&service.loop, &service.alarm);
    uv_prepare_init(&service.loop, &service.turn);
    uv_prepare_start(&service.turn, on_turn);
    service.stages.pool = pool_new(&service.loop, config->workers, false);
    setup_load(&service.loop, service.stages.pool, config, on_first_setup, &service);

    uv_run(&service.loop, UV_RUN_DEFAULT);
    if (uv_loop_close(&service.loop) != 0) {
        abort(); /* a handle was never closed, which is a bug */
    }
    return service.end;
}
