#include "workers/local_pool.h"

#include "lib/memory.h"

#include <stdlib.h>

static void on_stop(uv_async_t *stopper)
{
    pool_stop(CONTAINER_OF(stopper, struct local_pool, stopper)->pool);
}

bool local_pool_open(struct local_pool *local_pool, bool echo, struct error *error)
{
    int status = uv_loop_init(&local_pool->loop);
    if (status != 0) {
        return error_set(error, "can't start the loop: %s", uv_strerror(status));
    }
    local_pool->pool = pool_new(&local_pool->loop, uv_available_parallelism(), echo);
    uv_async_init(&local_pool->loop, &local_pool->stopper, on_stop);
    return true;
}

void local_pool_close(struct local_pool *local_pool)
{
    uv_close((uv_handle_t *)&local_pool->stopper, NULL);
    pool_close(local_pool->pool);
    uv_loop_close(&local_pool->loop);
}

/* Idle workers would keep the loop running. */
static void on_solved(struct solving *solving)
{
    uv_stop(solving->context);
}

static void on_task_end(struct task *task)
{
    uv_stop(task->context);
}

void local_pool_solve(struct local_pool *local_pool, struct solving *solving)
{
    solving->pool = local_pool->pool;
    solving->on_end = on_solved;
    solving->context = &local_pool->loop;
    if (solving_start(solving)) {
        uv_run(&local_pool->loop, UV_RUN_DEFAULT);
    }
}

void local_pool_run(struct local_pool *local_pool, struct task *task)
{
    task->on_end = on_task_end;
    task->context = &local_pool->loop;
    pool_submit(local_pool->pool, task);
    uv_run(&local_pool->loop, UV_RUN_DEFAULT);
}

struct result local_pool_result(void)
{
    const char *folder = getenv("TMPDIR");
    return result_in(folder != NULL && *folder != '\0' ? folder : P_tmpdir);
}
