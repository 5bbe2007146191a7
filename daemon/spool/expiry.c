#include "spool/expiry.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/result.h"
#include "base/tree.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A side file is known by its input or its answer, so those go after it. */
enum round {
    ROUND_SIDE_FILES,
    ROUND_ANSWERS,
    ROUND_INPUTS
};

struct sweep {
    const struct config *config;
    expiry_test *may_expire;
    const void *context;
    const atomic_bool *cancelled;
    enum round round;
    const char *root;
    size_t *deleted;
    struct error *error;
    bool good;
};

/* `stem` is the first `length` bytes of the item's name. */
static bool may_exist(const char *root, const struct tree_item *item, size_t length,
                      const char *ending)
{
    char *path = text_format("%s/%s/%.*s%s", root, item->folder, (int)length, item->name, ending);
    bool is_absent = access(path, F_OK) != 0 && (errno == ENOENT || errno == ENAMETOOLONG);
    free(path);
    return !is_absent;
}

static bool belongs_to_round(const struct sweep *sweep, const struct tree_item *item)
{
    char *const *folders = sweep->config->folders;
    if (sweep->round == ROUND_INPUTS) {
        return true;
    }
    if (text_ends_with(item->name, "." RESULT_ERROR)) {
        size_t length = strlen(item->name) - strlen("." RESULT_ERROR);
        return !may_exist(folders[FOLDER_FAILED], item, length, "");
    }
    bool is_answer = text_ends_with(item->name, "." RESULT_ANSWER);
    if (is_answer || sweep->round == ROUND_ANSWERS) {
        return is_answer && sweep->round == ROUND_ANSWERS;
    }
    bool found = false;
    for (const char *dot = strchr(item->name, '.'); !found && dot; dot = strchr(dot + 1, '.')) {
        size_t length = (size_t)(dot - item->name);
        found = may_exist(folders[FOLDER_DONE], item, length, "") ||
                may_exist(folders[FOLDER_OUTBOX], item, length, "." RESULT_ANSWER);
    }
    return found;
}

static bool visit(const struct tree_item *item, void *context)
{
    struct sweep *sweep = context;
    if (*sweep->cancelled || item->name[0] == '.') {
        return false;
    }
    if (S_ISDIR(item->status->st_mode)) {
        char *folder = path_join(item->folder, item->name);
        bool may_expire = sweep->may_expire(sweep->context, folder);
        free(folder);
        return may_expire;
    }
    /* ctime is when the job finished: renaming sets it, and nobody can set it back. */
    if (!S_ISREG(item->status->st_mode) ||
        (uint64_t)clock_age(item->status->st_ctim) < sweep->config->keep ||
        !belongs_to_round(sweep, item)) {
        return false;
    }
    if (unlinkat(item->folder_fd, item->name, 0) == 0) {
        ++*sweep->deleted;
    } else if (errno != ENOENT && sweep->good) {
        sweep->good = error_system(sweep->error, "can't delete %s/%s/%s", sweep->root, item->folder,
                                   item->name);
    }
    return false;
}

bool expiry_sweep(const struct config *config, expiry_test *may_expire, const void *context,
                  const atomic_bool *cancelled, size_t *deleted, struct error *error)
{
    struct sweep sweep = {config, may_expire, context, cancelled, 0, NULL, deleted, error, true};
    bool read = true;
    *deleted = 0;
    for (; sweep.round <= ROUND_INPUTS; sweep.round++) {
        sweep.root = config->folders[sweep.round == ROUND_INPUTS ? FOLDER_DONE : FOLDER_OUTBOX];
        read &= tree_walk(sweep.root, "", visit, &sweep, error);
    }
    return read && sweep.good;
}
