#include "exams/layout_trial.h"

#include "base/file.h"
#include "base/path.h"
#include "base/sealed.h"
#include "base/tree.h"
#include "lib/memory.h"
#include "lib/records/record.h"
#include "lib/text.h"
#include "spool/naming.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *layout_trial_find_filed(char *const *folders, const char *path, enum config_folder *home)
{
    char *folder = path_folder(path);
    char *latest = NULL;
    for (uint64_t number = 1, found = 0; found + 1 == number; number++) {
        char *name = naming_variant(path_name(path), number, 0);
        char *variant = path_join(folder, name);
        for (enum config_folder each = FOLDER_FAILED; each >= FOLDER_DONE; each--) {
            struct stat status;
            if (tree_look(folders[each], variant, &status) && S_ISREG(status.st_mode)) {
                text_replace(&latest, variant);
                *home = each;
                found = number;
            }
        }
        free(variant);
        free(name);
    }
    free(folder);
    return latest;
}

/* One in the inbox is the newest, but is of no use until its writer is done. */
static int open_picture(const struct layout_trial *trial, const char *name, struct error *error)
{
    char *path = path_join(trial->folder, name);
    struct stat status;
    int fd = tree_open_file(trial->folders[FOLDER_INBOX], path, &status, error);
    if (fd >= 0 && (status.st_size == 0 || file_writers(fd) == FILE_WRITERS_SOME)) {
        file_close(&fd);
        error->code = ENOENT;
    } else if (fd < 0 && error->code == ENOENT) {
        enum config_folder home = FOLDER_DONE;
        char *filed = layout_trial_find_filed(trial->folders, path, &home);
        fd = filed != NULL ? tree_open_file(trial->folders[home], filed, &status, error) : -1;
        free(filed);
    }
    free(path);
    return fd;
}

const struct solver_setting *layout_trial_file(const struct layout_trial *trial, size_t index)
{
    return &trial->solver->settings[trial->solver->setting_count - trial->file_count + index];
}

static void add_file(struct layout_trial *trial, const char *name, int copy)
{
    bool is_picture = trial->file_count++ > 0;
    if (!is_picture) {
        solver_add_setting(trial->solver, LAYOUT_OPTION, name, NULL, -1);
    }
    solver_add_setting(trial->solver, LAYOUT_OPTION, is_picture ? name : "", name, copy);
}

static enum layout_verdict add_copy(struct layout_trial *trial, int file, const char *name)
{
    int copy = sealed_copy(file, name, &trial->error);
    if (copy < 0) {
        return trial->error.code != 0 ? LAYOUT_POSTPONED : LAYOUT_CUT_OFF;
    }
    add_file(trial, name, copy);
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

static bool add_attachments(struct layout_trial *trial, const struct record *record, int fd)
{
    for (bool good = true; good;) {
        char name[32];
        snprintf(name, sizeof name, RECORD_LAYOUT_FILE, trial->file_count);
        struct bytes file = record_find(record, name);
        snprintf(name, sizeof name, RECORD_LAYOUT_NAME, trial->file_count);
        const char *own_name = record_find(record, name).data;
        if (file.data == NULL || own_name == NULL) {
            return trial->file_count > 0 || error_set(&trial->error, "it is damaged");
        }
        int copy = sealed_copy_range(fd, (uint64_t)(file.data - record->mapping.data), file.length);
        good = copy >= 0 || error_system(&trial->error, "can't copy %s into memory", own_name);
        add_file(trial, own_name, copy);
    }
    return false;
}

static enum layout_verdict fetch_stored(struct layout_trial *trial)
{
    char *path = text_format(RECORD_LAYOUTS "/%s/%s", trial->folder, trial->name);
    struct stat status;
    struct record record = {0};
    int fd = tree_open_file(trial->folders[FOLDER_STATE], path, &status, &trial->error);
    bool good =
        fd >= 0 && record_open(fd, &record, &trial->error) && add_attachments(trial, &record, fd);
    trial->id = record.label.id;
    record_close(&record);
    file_close(&fd);
    free(path);
    bool lasts = trial->error.code == 0 || trial->error.code == ENOTSUP;
    return good ? LAYOUT_GOOD : lasts ? LAYOUT_BAD : LAYOUT_POSTPONED;
}

static void fetch(uv_work_t *work)
{
    struct layout_trial *trial = CONTAINER_OF(work, struct layout_trial, fetching);
    if (trial->solver == NULL) {
        trial->verdict = LAYOUT_POSTPONED;
    } else if (trial->file_count > 0) {
        trial->verdict = fetch_picture(trial);
    } else if (trial->input >= 0) {
        trial->verdict = add_copy(trial, trial->input, trial->name);
    } else {
        trial->verdict = fetch_stored(trial);
    }
}

static void finish(struct layout_trial *trial, enum layout_verdict verdict)
{
    trial->verdict = verdict;
    result_free(&trial->result);
    trial->on_end(trial);
}

static bool wants_new_picture(const struct layout_trial *trial)
{
    const char *name = trial->task.wanted.name;
    return trial->input >= 0 && name[0] != '\0' &&
           text_equal(trial->task.wanted.option, LAYOUT_OPTION) &&
           trial->file_count <= SOLVER_BESIDE_LIMIT &&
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
        uv_queue_work(pool_loop(trial->pool), &trial->fetching, fetch, on_fetched);
    } else {
        result_explain(&trial->result, &trial->error);
        finish(trial, task->status == GRADERD_CUT_OFF ? LAYOUT_CUT_OFF : LAYOUT_BAD);
    }
}

static void on_fetched(uv_work_t *work, int status)
{
    (void)status;
    struct layout_trial *trial = CONTAINER_OF(work, struct layout_trial, fetching);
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
    trial->solver = solver_derive(trial->base, LAYOUT_OPTION);
    if (trial->solver == NULL) {
        error_system(&trial->error, "can't try a layout");
    }
    trial->result = result_in(trial->folders[FOLDER_STATE]);
    uv_queue_work(pool_loop(trial->pool), &trial->fetching, fetch, on_fetched);
}

bool layout_trial_has_picture(const struct layout_trial *trial, const char *name)
{
    const char *tilde = strrchr(name, '~');
    uint64_t number = tilde != NULL ? strtoull(tilde + 1, NULL, 10) : 1;
    bool found = false;
    for (size_t i = 1; !found && i < trial->file_count; i++) {
        const char *picture = layout_trial_file(trial, i)->path;
        char *namesake = naming_variant(picture, number, 0);
        found = text_equal(name, picture) || text_equal(name, namesake);
        free(namesake);
    }
    return found;
}
