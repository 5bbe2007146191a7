#include "spool/expiry.h"

#include "base/clock.h"
#include "base/document.h"
#include "base/path.h"
#include "base/result.h"
#include "base/tree.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct sweep {
    const struct config *config;
    const atomic_bool *cancelled;
    enum config_folder tree;
    size_t *deleted;
    struct error *error;
    bool good;
};

bool expiry_marks_exam(const char *name)
{
    /* Its result counts too, since somebody may have cleared done. */
    char *input = text_copy(name);
    text_cut_suffix(input, "." RESULT_ANSWER);
    enum document_kind kind = document_named(input).kind;
    bool marks = (kind != DOCUMENT_SHEETS && kind != DOCUMENT_UNUSED) || document_is_output(name);
    free(input);
    return marks;
}

static bool look_for_mark(const struct tree_item *item, void *context)
{
    bool *found = context;
    *found = *found || (S_ISREG(item->status->st_mode) && expiry_marks_exam(item->name));
    return false;
}

/* A folder that can't be read may be an exam's, and so counts as one. */
static bool is_exam(const struct sweep *sweep, const char *folder)
{
    static const enum config_folder PLACES[] = {FOLDER_DONE, FOLDER_OUTBOX, FOLDER_FAILED};
    bool found = false;
    for (size_t i = 0; !found && i < COUNT_OF(PLACES); i++) {
        struct error error;
        if (!tree_walk(sweep->config->folders[PLACES[i]], folder, look_for_mark, &found, &error) &&
            error.code != ENOTDIR) {
            return true;
        }
    }
    return found;
}

static bool explains_a_failed_input(const struct sweep *sweep, const struct tree_item *item)
{
    if (sweep->tree != FOLDER_OUTBOX || !text_ends_with(item->name, "." RESULT_ERROR)) {
        return false;
    }
    char *path =
        text_format("%s/%s/%s", sweep->config->folders[FOLDER_FAILED], item->folder, item->name);
    text_cut_suffix(path, "." RESULT_ERROR);
    bool waits = access(path, F_OK) == 0 || errno != ENOENT;
    free(path);
    return waits;
}

static bool visit(const struct tree_item *item, void *context)
{
    struct sweep *sweep = context;
    if (*sweep->cancelled || item->name[0] == '.') {
        return false;
    }
    if (S_ISDIR(item->status->st_mode)) {
        /* A queue's own folder is no exam, or one key there would spare the whole queue. */
        const struct config *config = sweep->config;
        char *folder = path_join(item->folder, item->name);
        bool spared =
            config_find_queue(config, folder, strlen(folder)) == NULL && is_exam(sweep, folder);
        free(folder);
        return !spared;
    }
    /* ctime is when the job finished: renaming sets it, and nobody can set it back. */
    if (!S_ISREG(item->status->st_mode) ||
        (uint64_t)clock_age(item->status->st_ctim) < sweep->config->keep ||
        explains_a_failed_input(sweep, item)) {
        return false;
    }
    if (unlinkat(item->folder_fd, item->name, 0) == 0) {
        ++*sweep->deleted;
    } else if (errno != ENOENT && sweep->good) {
        sweep->good = error_system(sweep->error, "can't delete %s/%s/%s",
                                   sweep->config->folders[sweep->tree], item->folder, item->name);
    }
    return false;
}

bool expiry_sweep(const struct config *config, const atomic_bool *cancelled, size_t *deleted,
                  struct error *error)
{
    struct sweep sweep = {config, cancelled, FOLDER_OUTBOX, deleted, error, true};
    *deleted = 0;
    bool read = tree_walk(config->folders[FOLDER_OUTBOX], "", visit, &sweep, error);
    sweep.tree = FOLDER_DONE;
    return tree_walk(config->folders[FOLDER_DONE], "", visit, &sweep, error) && read && sweep.good;
}
