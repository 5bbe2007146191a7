#include "cli/local_pool.h"

#include "cli/hooks.h"
#include "config/install.h"
#include "lib/text.h"

#include <stdlib.h>
#include <string.h>

bool local_pool_open(struct local_pool *local_pool, bool echo, struct error *error)
{
    int status = uv_loop_init(&local_pool->loop);
    if (status != 0) {
        return error_set(error, "can't start the loop: %s", uv_strerror(status));
    }
    local_pool->pool = pool_new(&local_pool->loop, uv_available_parallelism(), echo);
    return true;
}

void local_pool_close(struct local_pool *local_pool)
{
    pool_close(local_pool->pool);
    uv_run(&local_pool->loop, UV_RUN_DEFAULT);
    uv_loop_close(&local_pool->loop);
}

bool local_pool_queue(struct config_queue *queue, const struct arguments *arguments,
                      struct error *error)
{
    char *path = install_find_plugin(arguments->operands[0], NULL, NULL, error);
    char *name = install_plugin_name(arguments->operands[0]);
    *queue = config_queue_for(name, path);
    bool good = path != NULL;
    for (size_t i = 0; good && i < arguments->option_count; i++) {
        const char *option = arguments->options[i];
        const char *equals = strchr(option, '=');
        if (equals == NULL) {
            good = error_set(error, "-o takes KEY=VALUE, not \"%s\"", option);
        } else {
            char *key = text_copy_part(option, (size_t)(equals - option));
            good = config_queue_set(queue, key, equals + 1, NULL, error);
            free(key);
        }
    }
    free(name);
    free(path);
    return good;
}

/* What a load comes to. Its callback stops the loop, which idle workers would keep running. */
struct outcome {
    uv_loop_t *loop;
    void *loaded;
    struct error *error;
};

static void note_outcome(struct outcome *outcome, void *loaded, const struct error *error)
{
    outcome->loaded = loaded;
    *outcome->error = *error;
    uv_stop(outcome->loop);
}

static void on_solver(struct solver *solver, const struct error *error, void *context)
{
    note_outcome(context, solver, error);
}

static void on_setup(struct setup *setup, const struct error *error, void *context)
{
    note_outcome(context, setup, error);
}

static void on_solved(struct solving *solving)
{
    uv_stop(solving->context);
}

static void on_task_end(struct task *task)
{
    uv_stop(task->context);
}

struct solver *local_pool_load(struct local_pool *local_pool, const struct config_queue *queue,
                               enum loading_depth depth, struct error *error)
{
    struct outcome outcome = {&local_pool->loop, NULL, error};
    loading_start(NULL, local_pool->pool, queue, depth, on_solver, &outcome);
    uv_run(&local_pool->loop, UV_RUN_DEFAULT);
    return outcome.loaded;
}

struct setup *local_pool_load_config(struct local_pool *local_pool, struct config *config,
                                     struct error *error)
{
    struct outcome outcome = {&local_pool->loop, NULL, error};
    setup_load(&local_pool->loop, local_pool->pool, config, &HOOKS, on_setup, &outcome);
    uv_run(&local_pool->loop, UV_RUN_DEFAULT);
    return outcome.loaded;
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
