#include "workers/loading.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>
#include <sys/stat.h>

struct loading {
    uv_loop_t *loop;
    struct pool *pool;
    const struct config_queue *queue;
    enum loading_depth depth;
    loading_callback *on_end;
    void *context;

    struct solver *solver;
    struct task task;
    struct result result;
    uv_work_t copying;
    bool copied;
    size_t files_beside;
    const char *blamed_option; /* or NULL, to blame the plugin's own line */
    struct error error;
};

static void on_task_end(struct task *task);

static void finish(struct loading *loading, bool loaded)
{
    if (!loaded) {
        const struct config_queue *queue = loading->queue;
        const char *origin = queue->origin;
        for (size_t i = 0; loading->blamed_option != NULL && i < queue->option_count; i++) {
            if (text_equal(queue->options[i].name, loading->blamed_option)) {
                origin = queue->options[i].origin;
            }
        }
        if (origin != NULL) {
            error_prefix(&loading->error, "%s", origin);
        }
        solver_release(loading->solver);
    }
    loading->on_end(loaded ? loading->solver : NULL, &loading->error, loading->context);
    result_free(&loading->result);
    free(loading);
}

static void copy_files(uv_work_t *work)
{
    struct loading *loading = CONTAINER_OF(work, struct loading, copying);
    loading->copied = solver_copy_files(loading->solver, &loading->blamed_option, &loading->error);
}

static void on_files_copied(uv_work_t *work, int status)
{
    (void)status;
    struct loading *loading = CONTAINER_OF(work, struct loading, copying);
    struct solver *solver = loading->solver;
    if (!loading->copied || (solver->description != NULL && !solver->prepares)) {
        finish(loading, loading->copied);
        return;
    }
    loading->blamed_option = NULL;
    result_free(&loading->result);
    loading->task = (struct task){
        .kind = solver->description == NULL ? TASK_DESCRIBE : TASK_PREPARE,
        .solver = solver,
        .input = -1,
        .name = "",
        .result = &loading->result,
        .on_end = on_task_end,
    };
    pool_submit(loading->pool, &loading->task);
}

/* Each round copies what the solver lacks, and then asks a worker the next thing. */
static void start_round(struct loading *loading)
{
    if (loading->loop != NULL) {
        uv_queue_work(loading->loop, &loading->copying, copy_files, on_files_copied);
    } else {
        copy_files(&loading->copying);
        on_files_copied(&loading->copying, 0);
    }
}

static bool refuse_option(const struct solver *solver, const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    struct buffer declared = {0};
    size_t i = 0;
    const json_t *option = NULL;
    json_array_foreach (json_object_get(solver->description, "options"), i, option) {
        suggestion_offer(&suggestion, json_member_text(option, "name"));
        buffer_append_item(&declared, json_member_text(option, "name"));
    }
    config_suggest_queue_key(&suggestion);
    error_set(error, "unknown key \"%s\" (the options of %s are: %s)", name,
              path_name(solver->plugin_path), i > 0 ? buffer_text(&declared) : "none");
    buffer_free(&declared);
    return suggestion_add(&suggestion, error);
}

static bool take_options(struct loading *loading)
{
    const struct config_queue *queue = loading->queue;
    for (size_t i = 0; i < queue->option_count; i++) {
        const struct config_option *option = &queue->options[i];
        const json_t *declared = solver_find_option(loading->solver, option->name);
        if (declared == NULL) {
            loading->blamed_option = option->name;
            return refuse_option(loading->solver, option->name, &loading->error);
        }
        solver_add_setting(loading->solver, option->name, option->value, NULL);
        const char *kind = json_member_text(declared, "kind");
        char *path = path_resolve(queue->base, option->value);
        struct stat status;
        bool exists = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
        if (text_equal(kind, "file") || (text_equal(kind, "file or name") && exists)) {
            solver_add_setting(loading->solver, option->name, "", path);
        }
        free(path);
    }
    return true;
}

static bool take_description(struct loading *loading)
{
    /* A description too long for the bundle's memory fails here as nonsense. */
    const struct buffer *json = &loading->result.files.memory;
    return solver_describe(loading->solver, buffer_text(json), json->length, &loading->error) &&
           (loading->depth == LOADING_DESCRIBE || take_options(loading));
}

static bool add_wanted_file(struct loading *loading)
{
    const char *option = loading->task.wanted.option;
    const char *name = loading->task.wanted.name;
    const struct solver_setting *named = solver_find_file(loading->solver, option, "");
    if (name[0] == '\0' || named == NULL || loading->files_beside == SOLVER_BESIDE_LIMIT ||
        solver_find_file(loading->solver, option, name) != NULL) {
        return false;
    }
    char *folder = path_folder(named->path);
    char *path = path_join(folder, name);
    solver_add_setting(loading->solver, option, name, path);
    loading->files_beside++;
    free(path);
    free(folder);
    return true;
}

static void explain_failure(struct loading *loading)
{
    const struct task *task = &loading->task;
    if (task->end == TASK_CANCELLED) {
        error_set(&loading->error, "stopped");
    } else if (task->end != TASK_RETURNED) {
        loading->error = task->error;
    } else {
        result_explain(&loading->result, &loading->error);
    }
    if (task->end == TASK_RETURNED && task->status == GRADERD_BAD_OPTIONS) {
        error_prefix(&loading->error, "%s refuses its options",
                     path_name(loading->solver->plugin_path));
        if (loading->queue->option_count == 1) {
            loading->blamed_option = loading->queue->options[0].name;
        }
    } else {
        error_prefix(&loading->error, "can't load %s", loading->solver->plugin_path);
    }
}

static void on_task_end(struct task *task)
{
    struct loading *loading = CONTAINER_OF(task, struct loading, task);
    if (task->end != TASK_RETURNED || task->status != GRADERD_OK) {
        if (task->end == TASK_RETURNED && add_wanted_file(loading)) {
            start_round(loading);
        } else {
            explain_failure(loading);
            finish(loading, false);
        }
    } else if (task->kind == TASK_DESCRIBE && !take_description(loading)) {
        finish(loading, false);
    } else if (task->kind == TASK_DESCRIBE && loading->depth == LOADING_PREPARE) {
        start_round(loading);
    } else {
        finish(loading, true);
    }
}

void loading_start(uv_loop_t *loop, struct pool *pool, const struct config_queue *queue,
                   enum loading_depth depth, loading_callback *on_end, void *context)
{
    struct loading *loading = memory_new(1, sizeof *loading);
    *loading = (struct loading){
        .loop = loop,
        .pool = pool,
        .queue = queue,
        .depth = depth,
        .on_end = on_end,
        .context = context,
        .solver = solver_new(queue),
        .result = result_in(P_tmpdir),
    };
    start_round(loading);
}
