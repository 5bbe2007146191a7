#include "spool/refiling.h"

#include "base/path.h"
#include "lib/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct move {
    const char *name;
    int input;
    int from;
    int to;
};

/* A crash in a move across filesystems leaves a copy in both folders. */
static bool remove_if_twin(const struct move *move, int folder, int twin_folder)
{
    struct stat status;
    bool same = false;
    int twin = file_open_regular(twin_folder, move->name, &status);
    bool compared = twin >= 0 && file_compare(move->input, twin, &same);
    file_close(&twin);
    errno = compared ? EEXIST : errno;
    return compared && same && unlinkat(folder, move->name, 0) == 0;
}

static bool copy_across(const struct move *move, const char *hidden)
{
    int copy = file_clone(move->input, move->to, hidden);
    bool placed =
        copy >= 0 && fsync(copy) == 0 && file_rename_new(move->to, hidden, move->to, move->name);
    file_close(&copy);
    if (!placed) {
        int cause = errno;
        unlinkat(move->to, hidden, 0);
        errno = cause;
    }
    return placed;
}

static bool move_over(const struct move *move, const char *hidden)
{
    if (file_rename_new(move->from, move->name, move->to, move->name)) {
        return true;
    }
    bool is_there = errno == EEXIST;
    if (errno == EXDEV) {
        is_there = copy_across(move, hidden) || errno == EEXIST;
    }
    /* EINVAL is how a filesystem says that it has no way to sync a folder. */
    return is_there && (fsync(move->to) == 0 || errno == EINVAL) &&
           remove_if_twin(move, move->from, move->to);
}

static bool open_input(struct site *site, const struct item *item, struct move *move,
                       struct error *error)
{
    struct stat status;
    move->from = site_enter(site, item->job->earlier->home, item->path, false, error);
    if (move->from < 0) {
        return false;
    }
    move->input = file_open_regular(move->from, move->name, &status);
    if (move->input >= 0) {
        if (file_is_unchanged(&item->job->identity, &status)) {
            return true;
        }
        file_close(&move->input);
        errno = ENOENT;
    }
    return error_system(error, "can't read %s again", item->path);
}

bool refiling_prepare(struct site *site, struct item *item, struct error *error)
{
    struct move move = {.name = path_name(item->path), .input = -1};
    bool is_there = open_input(site, item, &move, error);
    item->step = is_there ? item->step : STEP_DROPPED;
    file_close(&move.input);
    return is_there || error->code == ENOENT;
}

bool refiling_move(struct site *site, struct item *item, struct error *error)
{
    struct move move = {.name = path_name(item->path), .input = -1};
    if (!open_input(site, item, &move, error)) {
        item->step = STEP_DROPPED;
        return error->code == ENOENT;
    }
    enum config_folder home = batch_home(item);
    bool filed = true;
    if (home != item->job->earlier->home) {
        move.to = site_enter(site, home, item->path, true, error);
        filed = move.to >= 0 &&
                (move_over(&move, item->copy_name) ||
                 error_system(error, "can't move %s to %s", item->path, site->trees[home].root));
        if (filed) {
            sync_add(&site->changes, move.to);
            sync_add(&site->changes, move.from);
        }
    } else {
        struct error absent;
        int other = site_enter(site, home == FOLDER_DONE ? FOLDER_FAILED : FOLDER_DONE, item->path,
                               false, &absent);
        if (other >= 0 && remove_if_twin(&move, other, other)) {
            sync_add(&site->changes, other);
        }
    }
    file_close(&move.input);
    item->step = filed ? STEP_FILED : STEP_DROPPED;
    return filed;
}

static bool clear(struct site *site, const struct item *item, const char *suffixes, size_t length,
                  struct error *error)
{
    bool cleared = true;
    for (const char *next = suffixes; cleared && next < suffixes + length;
         next += strlen(next) + 1) {
        if (!batch_has_suffix(item, next)) {
            char *name = text_format("%s.%s", path_name(item->path), next);
            cleared = site_unstage(site, FOLDER_OUTBOX, item, name, error) || errno == ENAMETOOLONG;
            free(name);
        }
    }
    return cleared;
}

bool refiling_clear(struct site *site, const struct item *item, struct error *error)
{
    /* A try that a crash cut short may have left these. */
    static const char USUAL[] =
        RESULT_ANSWER "\0" RESULT_ERROR "\0" RESULT_SHEETS "\0" RESULT_WARNINGS;
    const struct filed_input *earlier = item->job->earlier;
    return clear(site, item, USUAL, sizeof USUAL, error) &&
           clear(site, item, earlier->suffixes, earlier->suffixes_length, error);
}
