#include "workers/pool.h"

#include "lib/memory.h"
#include "workers/reply.h"
#include "workers/travel.h"
#include "workers/worker.h"

#include <stdlib.h>

enum {
    /* An administrator, or a passing shortage of memory, won't strike this often in a row. */
    KILL_LIMIT = 5,
    SPARE_IDLE_WORKERS = 8
};

TAILQ_HEAD(task_list, task);

struct pool {
    struct worker_owner owner;
    size_t limit;
    size_t running;
    bool stopped;
    struct task_list waiting;
    struct task_list unstarted; /* ended without a worker, and not yet reported */
    uv_timer_t reporter;
    struct relay *relay; /* or NULL */
};

struct trip {
    struct errand errand;
    struct pool *pool;
    struct task *task;
};

/* Probes count apart, or a file in no queue would wait for the slowest queue to be asked. */
static struct solver_load *load_of(const struct task *task)
{
    return task->kind == TASK_PROBE ? &task->solver->probing : &task->solver->jobs;
}

static void report(struct task *task)
{
    load_of(task)->submitted--;
    task->on_end(task);
}

static void report_unstarted(uv_timer_t *timer)
{
    struct pool *pool = CONTAINER_OF(timer, struct pool, reporter);
    while (!TAILQ_EMPTY(&pool->unstarted)) {
        struct task *task = TAILQ_FIRST(&pool->unstarted);
        TAILQ_REMOVE(&pool->unstarted, task, link);
        report(task);
    }
}

static void start(struct pool *pool, struct task *task)
{
    struct worker *worker = NULL;
    if (!pool->stopped && !task->needs_fresh_worker) {
        worker = worker_find_idle(&pool->owner, task->solver);
    }
    if (!pool->stopped && worker == NULL) {
        worker_dismiss_idle(&pool->owner, pool->limit + SPARE_IDLE_WORKERS);
        worker = worker_start(&pool->owner, task->solver, &task->error);
    }
    if (worker == NULL) {
        task->end = pool->stopped ? TASK_CANCELLED : TASK_POSTPONED;
        TAILQ_INSERT_TAIL(&pool->unstarted, task, link);
        uv_timer_start(&pool->reporter, report_unstarted, 0, 0);
        return;
    }
    pool->running++;
    load_of(task)->running++;
    worker_run(worker, task);
}

static void on_trip_end(struct errand *errand)
{
    struct trip *trip = CONTAINER_OF(errand, struct trip, errand);
    struct pool *pool = trip->pool;
    struct task *task = trip->task;
    if (errand->end != ERRAND_DONE) {
        task->end = errand->end == ERRAND_FATAL      ? TASK_BROKE
                    : errand->end == ERRAND_RETURNED ? TASK_POSTPONED
                                                     : TASK_CANCELLED;
        task->error = errand->error;
    } else if (!travel_unpack(task, errand->reply)) {
        task->end = TASK_POSTPONED;
        error_set(&task->error, "another machine's answer made no sense");
    }
    free(trip);
    task->stays_here = task->end == TASK_POSTPONED &&
                       (task->solver->remote != REMOTE_ONLY || !relay_is_on(pool->relay));
    if (task->stays_here) {
        TAILQ_INSERT_HEAD(&pool->waiting, task, link);
    } else {
        report(task);
    }
}

static void send_away(struct pool *pool, struct task *task)
{
    struct trip *trip = memory_new(1, sizeof *trip);
    trip->pool = pool;
    trip->task = task;
    travel_pack(task, &trip->errand);
    trip->errand.on_end = on_trip_end;
    relay_send(pool->relay, &trip->errand);
}

static enum remote_use use_of(const struct pool *pool, const struct solver *solver)
{
    return relay_is_on(pool->relay) && !pool->stopped ? solver->remote : REMOTE_NO;
}

static void start_waiting(struct pool *pool)
{
    struct task *next = NULL;
    for (struct task *task = TAILQ_FIRST(&pool->waiting); task != NULL; task = next) {
        next = TAILQ_NEXT(task, link);
        enum remote_use use = use_of(pool, task->solver);
        use = use != REMOTE_NO && !task->stays_here && travel_suits(task) ? use : REMOTE_NO;
        if (use != REMOTE_ONLY &&
            (pool->stopped || pool->running < pool->limit || load_of(task)->running == 0)) {
            TAILQ_REMOVE(&pool->waiting, task, link);
            task->stays_here = true; /* its tries are counted here */
            start(pool, task);
        } else if (use != REMOTE_NO &&
                   relay_has_room(pool->relay, task->solver->kind, use == REMOTE_ONLY)) {
            TAILQ_REMOVE(&pool->waiting, task, link);
            send_away(pool, task);
        }
    }
}

static bool deserves_another_try(struct task *task, enum worker_fault fault, bool was_first_task)
{
    if (fault == WORKER_FAULT_OUTSIDE) {
        return ++task->kills < KILL_LIMIT;
    }
    if (fault == WORKER_FAULT_BUS && !task->suspects_disk) {
        task->suspects_disk = true;
        task->needs_fresh_worker = true;
        return true;
    }
    /* An earlier file may have left the plugin damaged, so only a new worker can convict. */
    task->needs_fresh_worker = fault == WORKER_FAULT_CRASH && !was_first_task;
    return task->needs_fresh_worker;
}

static void judge(struct task *task, enum worker_fault fault)
{
    if (fault != WORKER_FAULT_NONE) {
        task->end = TASK_BROKE;
    }
    if (fault == WORKER_FAULT_OUTSIDE) {
        error_prefix(&task->error, "tried %d times", KILL_LIMIT);
    }
    bool has_input = task->kind != TASK_DESCRIBE && task->kind != TASK_PREPARE;
    bool unreadable = fault == WORKER_FAULT_NONE && task->end == TASK_POSTPONED;
    if (has_input && !task->begun && !unreadable) {
        if (task->end == TASK_RETURNED) {
            result_explain(task->result, &task->error);
        }
        error_prefix(&task->error, "%s doesn't start", task->solver->plugin_path);
        task->end = TASK_POSTPONED;
    }
}

static void on_task_end(struct worker_owner *owner, struct task *task, enum worker_fault fault,
                        bool was_first_task)
{
    struct pool *pool = CONTAINER_OF(owner, struct pool, owner);
    pool->running--;
    load_of(task)->running--;
    if (pool->stopped || deserves_another_try(task, fault, was_first_task)) {
        reply_forget(task);
        TAILQ_INSERT_HEAD(&pool->waiting, task, link);
        start_waiting(pool);
        return;
    }
    judge(task, fault);
    start_waiting(pool);
    report(task);
}

struct pool *pool_new(uv_loop_t *loop, size_t limit, bool echo)
{
    struct pool *pool = memory_new(1, sizeof *pool);
    pool->owner = (struct worker_owner){.loop = loop, .echo = echo, .on_task_end = on_task_end};
    TAILQ_INIT(&pool->owner.workers);
    TAILQ_INIT(&pool->waiting);
    TAILQ_INIT(&pool->unstarted);
    pool->limit = limit;
    uv_timer_init(loop, &pool->reporter);
    return pool;
}

static void on_relay_change(void *pool)
{
    start_waiting(pool);
}

struct relay *pool_open_relay(struct pool *pool, bool is_patient)
{
    return pool->relay = relay_new(pool->owner.loop, is_patient, on_relay_change, pool);
}

uv_loop_t *pool_loop(const struct pool *pool)
{
    return pool->owner.loop;
}

size_t pool_limit(const struct pool *pool)
{
    return pool->limit;
}

size_t pool_width(const struct pool *pool, enum remote_use use, const char *kind)
{
    return pool->limit + (use != REMOTE_NO ? relay_width(pool->relay, kind) : 0);
}

void pool_refresh(struct pool *pool, size_t limit)
{
    pool->limit = limit;
    worker_dismiss_idle(&pool->owner, 0);
    start_waiting(pool);
}

bool pool_has_room(const struct pool *pool, const struct solver *solver)
{
    enum remote_use use = use_of(pool, solver);
    return solver->jobs.submitted == 0 ||
           (use != REMOTE_ONLY && pool->running < pool->limit && TAILQ_EMPTY(&pool->unstarted)) ||
           (use != REMOTE_NO && relay_width(pool->relay, solver->kind) > 0 &&
            solver->jobs.submitted < pool_width(pool, use, solver->kind));
}

void pool_submit(struct pool *pool, struct task *task)
{
    load_of(task)->submitted++;
    TAILQ_INSERT_TAIL(&pool->waiting, task, link);
    start_waiting(pool);
}

void pool_stop(struct pool *pool)
{
    pool->stopped = true;
    worker_kill_all(&pool->owner);
    if (pool->relay != NULL) {
        relay_stop(pool->relay);
    }
    start_waiting(pool);
}

void pool_close(struct pool *pool)
{
    pool_stop(pool);
    if (pool->relay != NULL) {
        relay_close(pool->relay);
    }
    uv_close((uv_handle_t *)&pool->reporter, NULL);
    uv_run(pool->owner.loop, UV_RUN_DEFAULT);
    free(pool);
}
