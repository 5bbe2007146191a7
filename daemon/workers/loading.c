#include "workers/loading.h"

#include "base/path.h"
#include "base/sealed.h"
#include "lib/text.h"

#include <stdlib.h>
#include <sys/stat.h>

struct loading {
    struct local_pool *local_pool;
    const struct config_queue *queue;
    struct solver *solver;
    struct task task;
    struct result result;
    const char *origin; /* the line to blame, or NULL */
};

static void blame_option(struct loading *loading, const char *name)
{
    for (size_t i = 0; i < loading->queue->option_count; i++) {
        if (text_equal(loading->queue->options[i].name, name)) {
            loading->origin = loading->queue->options[i].origin;
        }
    }
}

static bool ask_worker(struct loading *loading, enum task_kind kind)
{
    result_free(&loading->result);
    loading->task = (struct task){
        .kind = kind,
        .solver = loading->solver,
        .input = -1,
        .name = "",
        .result = &loading->result,
    };
    local_pool_run(loading->local_pool, &loading->task);
    return loading->task.end == TASK_RETURNED && loading->task.status == GRADERD_OK;
}

static bool explain_failure(struct loading *loading, struct error *error)
{
    const struct task *task = &loading->task;
    const struct config_queue *queue = loading->queue;
    if (task->end == TASK_CANCELLED) {
        error_set(error, "stopped");
    } else if (task->end != TASK_RETURNED) {
        *error = task->error;
    } else {
        result_explain(&loading->result, error);
    }
    if (task->end != TASK_RETURNED || task->status != GRADERD_BAD_OPTIONS) {
        return error_prefix(error, "can't load %s", queue->plugin);
    }
    if (queue->option_count == 1) {
        loading->origin = queue->options[0].origin;
    }
    return error_prefix(error, "%s refuses its options", path_name(queue->plugin));
}

static bool describe(struct loading *loading, struct error *error)
{
    loading->solver->plugin_copy = sealed_copy_path(loading->queue->plugin, error);
    if (loading->solver->plugin_copy < 0) {
        return false;
    }
    if (!ask_worker(loading, TASK_DESCRIBE)) {
        return explain_failure(loading, error);
    }
    /* A description too long for the bundle's memory fails here as nonsense. */
    const struct buffer *json = &loading->result.files.memory;
    return solver_describe(loading->solver, buffer_text(json), json->length, error);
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

static bool add_file(struct loading *loading, const char *option, const char *beside,
                     const char *path, struct error *error)
{
    int copy = sealed_copy_path(path, error);
    if (copy >= 0) {
        solver_add_setting(loading->solver, option, beside, path, copy);
    } else {
        blame_option(loading, option);
    }
    return copy >= 0;
}

static bool take_options(struct loading *loading, struct error *error)
{
    const struct config_queue *queue = loading->queue;
    for (size_t i = 0; i < queue->option_count; i++) {
        if (solver_find_option(loading->solver, queue->options[i].name) == NULL) {
            loading->origin = queue->options[i].origin;
            return refuse_option(loading->solver, queue->options[i].name, error);
        }
    }
    bool taken = true;
    for (size_t i = 0; taken && i < queue->option_count; i++) {
        const struct config_option *option = &queue->options[i];
        solver_add_setting(loading->solver, option->name, option->value, NULL, -1);
        const char *kind =
            json_member_text(solver_find_option(loading->solver, option->name), "kind");
        char *path = path_resolve(queue->base, option->value);
        struct stat status;
        bool exists = stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
        if (text_equal(kind, "file") || (text_equal(kind, "file or name") && exists)) {
            taken = add_file(loading, option->name, "", path, error);
        }
        free(path);
    }
    return taken;
}

/* A plugin that fails for want of a file beside an option's is given that, and asked again. */
static bool prepare(struct loading *loading, struct error *error)
{
    bool good = true;
    for (size_t given = 0; good && !ask_worker(loading, TASK_PREPARE); given++) {
        const char *option = loading->task.wanted.option;
        const char *name = loading->task.wanted.name;
        const struct solver_setting *named = solver_find_file(loading->solver, option, "");
        if (loading->task.end != TASK_RETURNED || name[0] == '\0' || named == NULL ||
            given == SOLVER_BESIDE_LIMIT ||
            solver_find_file(loading->solver, option, name) != NULL) {
            return explain_failure(loading, error);
        }
        char *folder = path_folder(named->path);
        char *path = path_join(folder, name);
        good = add_file(loading, option, name, path, error);
        free(path);
        free(folder);
    }
    return good;
}

struct solver *loading_run(struct local_pool *local_pool, const struct config_queue *queue,
                           enum loading_depth depth, struct error *error)
{
    struct loading loading = {
        .local_pool = local_pool,
        .queue = queue,
        .solver = solver_new(queue),
        .result = result_in(P_tmpdir),
        .origin = queue->origin,
    };
    bool loaded = describe(&loading, error);
    if (loaded && depth == LOADING_PREPARE) {
        loaded = take_options(&loading, error) &&
                 (!loading.solver->prepares || prepare(&loading, error));
    }
    result_free(&loading.result);
    if (loaded) {
        return loading.solver;
    }
    if (loading.origin != NULL) {
        error_prefix(error, "%s", loading.origin);
    }
    solver_release(loading.solver);
    return NULL;
}
