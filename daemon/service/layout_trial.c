#include "service/layout_trial.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sealed.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "service/setup.h"
#include "spool/inventory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* One in the inbox is the newest, but is of no use until its writer is done. */
static int open_picture(const struct layout_trial *trial, const char *name, struct error *error)
{
    char *path = path_join(trial->folder, name);
    struct stat status;
    int fd = inventory_open(trial->config, FOLDER_INBOX, path, &status, error);
    if (fd >= 0 && (status.st_size == 0 || file_writers(fd) == FILE_WRITERS_SOME)) {
        file_close(&fd);
        error->code = ENOENT;
    } else if (fd < 0 && error->code == ENOENT) {
        enum config_folder home = FOLDER_DONE;
        char *filed = inventory_find_latest(trial->config, path, &home);
        fd = filed != NULL ? inventory_open(trial->config, home, filed, &status, error) : -1;
        free(filed);
    }
    free(path);
    return fd;
}

static enum layout_verdict add_copy(struct layout_trial *trial, int file, const char *name)
{
    int copy = sealed_copy(file, name, &trial->error);
    if (copy < 0) {
        return trial->error.code != 0 ? LAYOUT_POSTPONED : LAYOUT_CUT_OFF;
    }
    stored_layout_add(&trial->layout, name, copy);
    return LAYOUT_GOOD;
}

static enum layout_verdict fetch_picture(struct layout_trial *trial)
{
    const char *name = trial->task.wanted.name;
    int file = open_picture(trial, name, &trial->error);
    if (file >= 0) {
        enum layout_verdict verdict = add_copy(trial, file, name);
        file_close(&file);
        return verdict;
    }
    if (trial->error.code != ENOENT) {
        return error_is_shortage(&trial->error) ? LAYOUT_POSTPONED : LAYOUT_BAD;
    }
    error_set(&trial->error, "it names the picture \"%s\", which isn't in this folder", name);
    return LAYOUT_LACKS_PICTURE;
}

static void fetch(uv_work_t *work)
{
    struct layout_trial *trial = CONTAINER_OF(work, struct layout_trial, fetching);
    if (trial->layout.count > 0) {
        trial->verdict = fetch_picture(trial);
    } else if (trial->input >= 0) {
        trial->verdict = add_copy(trial, trial->input, trial->name);
    } else if (!layout_store_load(trial->config, trial->folder, &trial->layout, &trial->error)) {
        bool lasts = trial->error.code == 0 || trial->error.code == ENOTSUP;
        trial->verdict = lasts ? LAYOUT_BAD : LAYOUT_POSTPONED;
    }
}

static void finish(struct layout_trial *trial, enum layout_verdict verdict)
{
    trial->verdict = verdict;
    result_free(&trial->result);
    trial->on_end(trial);
}

static bool derive_solver(struct layout_trial *trial)
{
    const struct stored_layout *layout = &trial->layout;
    solver_release(trial->solver);
    trial->solver = solver_derive(trial->base, LAYOUT_OPTION);
    bool whole = trial->solver != NULL;
    if (whole) {
        solver_add_setting(trial->solver, LAYOUT_OPTION, layout->files[0].name, NULL);
    }
    for (size_t i = 0; whole && i < layout->count; i++) {
        const struct layout_file *file = &layout->files[i];
        whole = file->copy < 0 ||
                solver_add_copy(trial->solver, LAYOUT_OPTION, i > 0 ? file->name : "", file->copy);
    }
    return whole || error_system(&trial->error, "can't try a layout");
}

static bool wants_new_picture(const struct layout_trial *trial)
{
    const char *name = trial->task.wanted.name;
    return trial->input >= 0 && name[0] != '\0' &&
           text_equal(trial->task.wanted.option, LAYOUT_OPTION) &&
           trial->layout.count <= SOLVER_BESIDE_LIMIT &&
           solver_find_file(trial->solver, LAYOUT_OPTION, name) == NULL;
}

static void on_fetched(uv_work_t *work, int status);

static void on_prepared(struct task *task)
{
    struct layout_trial *trial = CONTAINER_OF(task, struct layout_trial, task);
    if (task->end == TASK_CANCELLED) {
        finish(trial, LAYOUT_CANCELLED);
    } else if (task->end != TASK_RETURNED) {
        trial->error = task->error;
        finish(trial, task->end == TASK_BROKE ? LAYOUT_BROKE : LAYOUT_POSTPONED);
    } else if (task->status == GRADERD_OK) {
        finish(trial, LAYOUT_GOOD);
    } else if (wants_new_picture(trial)) {
        uv_queue_work(trial->loop, &trial->fetching, fetch, on_fetched);
    } else {
        result_explain(&trial->result, &trial->error);
        finish(trial, task->status == GRADERD_CUT_OFF ? LAYOUT_CUT_OFF : LAYOUT_BAD);
    }
}

static void on_fetched(uv_work_t *work, int status)
{
    (void)status;
    struct layout_trial *trial = CONTAINER_OF(work, struct layout_trial, fetching);
    if (trial->verdict == LAYOUT_GOOD && !derive_solver(trial)) {
        trial->verdict = LAYOUT_POSTPONED;
    }
    if (trial->verdict != LAYOUT_GOOD || !trial->solver->prepares) {
        finish(trial, trial->verdict);
        return;
    }
    result_free(&trial->result);
    trial->task = (struct task){
        .kind = TASK_PREPARE,
        .solver = trial->solver,
        .input = -1,
        .name = "",
        .result = &trial->result,
        .on_end = on_prepared,
    };
    pool_submit(trial->pool, &trial->task);
}

void layout_trial_start(struct layout_trial *trial)
{
    trial->verdict = LAYOUT_GOOD;
    trial->layout = (struct stored_layout){0};
    trial->solver = NULL;
    trial->result = result_in(trial->config->folders[FOLDER_STATE]);
    uv_queue_work(trial->loop, &trial->fetching, fetch, on_fetched);
}
