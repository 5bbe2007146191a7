#include "spool/spool.h"

#include "base/path.h"
#include "lib/memory.h"
#include "lib/text.h"
#include "spool/claims.h"
#include "spool/journal.h"
#include "spool/members.h"
#include "spool/plan.h"
#include "spool/records.h"
#include "spool/refiling.h"
#include "spool/results.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define LOCK_NAME "lock"

enum {
    /* From this many files on, one syncfs is quicker than an fsync for each. */
    WHOLESALE_FILES = 8,
    /* A daemon that was just killed keeps its lock until its last sync returns. */
    LOCK_ATTEMPTS = 50,
    LOCK_PAUSE_MICROSECONDS = 10000
};

struct spool {
    char *folders[FOLDER_COUNT];
    int lock;
    struct site site;
    struct batch batch; /* the one in the journal, until it is finished */
    bool interrupted;   /* so nobody knows which of the batch's changes were synced */
    bool rescued;
};

typedef bool item_step(struct site *site, struct item *item, struct error *error);

/* Takes a step with each item that stands at `step`. One that fails doesn't stop the others. */
static bool advance(struct spool *spool, enum step step, item_step *take, struct error *error)
{
    bool good = true;
    for (size_t i = 0; i < spool->batch.count; i++) {
        struct item *item = &spool->batch.items[i];
        struct error failure;
        if (item->step == step && !take(&spool->site, item, &failure) && good) {
            *error = failure;
            good = false;
        }
    }
    return good;
}

static bool flush(struct spool *spool, struct error *error)
{
    struct site *site = &spool->site;
    bool reached = true;
    for (size_t i = 0; spool->interrupted && i < FOLDER_COUNT; i++) {
        struct error failure;
        int root = tree_enter(&site->trees[i], "", &failure);
        if (root >= 0) {
            sync_add(&site->changes, root);
        } else if (failure.code != ENOENT) {
            *error = failure;
            reached = false;
        }
    }
    return sync_flush(&site->changes, error) && reached;
}

/* Until its input is claimed, a job that fails only drops out of the batch. */
static bool drop_out(struct item *item, const struct error *error)
{
    batch_hold(item->job, error);
    item->job = NULL;
    item->step = STEP_DROPPED;
    return true;
}

static bool stage(struct site *site, struct item *item, struct error *error)
{
    item->step = STEP_STAGED;
    bool good = (item->is_reread ? refiling_prepare : claims_prepare)(site, item, error) &&
                (item->step == STEP_DROPPED ||
                 (results_stage(site, item, error) && records_stage(site, item, error) &&
                  members_stage(site, item, error)));
    return good || drop_out(item, error);
}

static bool claim(struct site *site, struct item *item, struct error *error)
{
    item_step *take = item->is_reread ? refiling_move : claims_take;
    return take(site, item, error) || drop_out(item, error);
}

static bool locate(struct site *site, struct item *item, struct error *error)
{
    if (item->is_reread) {
        item->step = STEP_DROPPED; /* with no new record, it will be asked for again */
        return true;
    }
    return claims_locate(site, item, error);
}

/* The record goes first, so whoever sees the answer can count on it. */
static bool publish(struct site *site, struct item *item, struct error *error)
{
    return (item->is_reread ? refiling_clear : records_publish)(site, item, error) &&
           members_publish(site, item, error) && results_publish(site, item, error);
}

/* That of an input that was solved again goes last, since it says that nothing is left to do. */
static bool conclude(struct site *site, struct item *item, struct error *error)
{
    return !item->is_reread || records_publish(site, item, error);
}

/* A power cut can undo a claim on one disk, and keep the input's staged copy on another. */
static bool discard(struct site *site, struct item *item, struct error *error)
{
    return results_discard(site, item, error) && records_discard(site, item, error) &&
           members_discard(site, item, error) &&
           site_unstage(site, batch_home(item), item, item->copy_name, error);
}

static void give_verdicts(struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct item *item = &batch->items[i];
        if (item->job != NULL) {
            item->job->verdict = item->step == STEP_FILED ? SPOOL_COMMITTED : SPOOL_CHANGED;
            text_replace(&item->job->final_path, item->final_path);
        }
    }
}

/* A person's name in a file's name mustn't outlast the file's erasure. */
static bool may_name_people(const struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->items[i].job == NULL || batch->items[i].job->hooks != NULL) {
            return true;
        }
    }
    return false;
}

/*
 * Takes the batch from wherever it stands to its end. Nothing is published before its claim is on
 * disk, and no claim is deleted before its copy is.
 */
static bool finish(struct spool *spool, struct error *error)
{
    struct error later;
    bool good = advance(spool, STEP_UNKNOWN, locate, error);
    good &= advance(spool, STEP_CLAIMED, claims_file, good ? error : &later);
    bool synced = flush(spool, good ? error : &later);
    if (synced) {
        good &= advance(spool, STEP_DROPPED, discard, good ? error : &later);
        good &= advance(spool, STEP_COPIED, claims_place_copy, good ? error : &later);
        good &= advance(spool, STEP_COPY_PLACED, publish, good ? error : &later);
        good &= advance(spool, STEP_FILED, publish, good ? error : &later);
        synced = flush(spool, good ? error : &later);
    }
    if (good && synced) {
        good = advance(spool, STEP_COPY_PLACED, claims_release, error) &&
               advance(spool, STEP_FILED, conclude, error);
        synced = flush(spool, good ? error : &later);
    }
    spool->interrupted = !good || !synced;
    if (!spool->interrupted) {
        if (may_name_people(&spool->batch)) {
            journal_blank(&spool->site);
        }
        give_verdicts(&spool->batch);
        batch_free(&spool->batch);
    }
    return !spool->interrupted;
}

static size_t count_files(const struct batch *batch)
{
    size_t files = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const struct item *item = &batch->items[i];
        files += item->suffix_count + item->member_count + (item->record != NULL);
    }
    return files;
}

static bool commit_new(struct spool *spool, struct spool_job *const *jobs, size_t count,
                       struct error *error)
{
    struct batch *batch = &spool->batch;
    plan_batch(&spool->site, batch, jobs, count);
    if (batch->count == 0) {
        batch_free(batch);
        return true;
    }
    spool->site.changes.wholesale = count_files(batch) >= WHOLESALE_FILES;
    if (!journal_write(&spool->site, batch, error)) {
        batch_free(batch);
        return false;
    }
    advance(spool, STEP_PLANNED, stage, error);
    bool staged = flush(spool, error);
    for (size_t i = 0; !staged && i < batch->count; i++) {
        if (batch->items[i].step == STEP_STAGED) {
            drop_out(&batch->items[i], error);
        }
    }
    advance(spool, STEP_STAGED, claim, error);
    return finish(spool, error);
}

bool spool_commit(struct spool *spool, struct spool_job *const *jobs, size_t count,
                  struct error *error)
{
    bool has_hooks = spool->interrupted;
    for (size_t i = 0; i < count; i++) {
        has_hooks |= jobs[i]->hooks != NULL;
    }
    int lock = has_hooks ? file_lock(spool->folders[FOLDER_STATE], LOCK_SH, error) : -1;
    spool->site.changes.wholesale = true;
    bool good = (lock >= 0 || !has_hooks) && (!spool->interrupted || finish(spool, error));
    if (good && !spool->rescued) {
        claims_rescue(&spool->site);
        good = flush(spool, error);
        spool->rescued = true;
    }
    good = good && commit_new(spool, jobs, count, error);
    site_close(&spool->site); /* an open folder would keep its filesystem from being unmounted */
    file_close(&lock);
    return good;
}

/* The lock belongs to the process, and so is no worker's, not even between fork and exec. */
static bool take_lock(struct spool *spool, const struct config *config, struct error *error)
{
    char *path = path_join(spool->folders[FOLDER_STATE], LOCK_NAME);
    spool->lock = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0644);
    struct flock whole = {.l_type = F_WRLCK};
    bool locked = false;
    for (int attempt = 0; spool->lock >= 0 && attempt < LOCK_ATTEMPTS; attempt++) {
        locked = fcntl(spool->lock, F_SETLK, &whole) == 0;
        if (locked || (errno != EAGAIN && errno != EACCES)) {
            break;
        }
        usleep(LOCK_PAUSE_MICROSECONDS);
    }
    if (!locked) {
        error_system(error, "can't lock %s", path);
        pid_t owner = spool_owner(config);
        if (owner != 0) {
            error_set(error, "another graderd (process %d) is already running here: it holds %s",
                      (int)owner, path);
        }
    }
    free(path);
    return locked;
}

pid_t spool_owner(const struct config *config)
{
    char *path = path_join(config->folders[FOLDER_STATE], LOCK_NAME);
    int fd = open(path, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    struct flock holder = {.l_type = F_WRLCK};
    bool held = fd >= 0 && fcntl(fd, F_GETLK, &holder) == 0 && holder.l_type != F_UNLCK;
    file_close(&fd);
    free(path);
    if (!held) {
        return 0;
    }
    return holder.l_pid > 0 ? holder.l_pid : -1;
}

static bool make_folders(struct spool *spool, struct error *error)
{
    struct sync_set *changes = &spool->site.changes;
    struct error later;
    bool made = tree_make_root(spool->folders[FOLDER_STATE], 0777, changes, error);
    for (size_t i = FOLDER_OUTBOX; made && i < FOLDER_STATE; i++) {
        made = tree_make_root(spool->folders[i], 0777, changes, error);
    }
    return sync_flush(changes, made ? error : &later) && made;
}

struct spool *spool_open(const struct config *config, struct error *error)
{
    struct spool *spool = memory_new(1, sizeof *spool);
    spool->lock = -1;
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        spool->folders[i] = text_copy(config->folders[i]);
    }
    spool->site = site_at(spool->folders);
    if (!make_folders(spool, error) || !take_lock(spool, config, error) ||
        !journal_read(&spool->site, &spool->batch, error)) {
        spool_close(spool);
        return NULL;
    }
    spool->interrupted = spool->batch.count > 0;
    return spool;
}

void spool_close(struct spool *spool)
{
    if (spool->rescued && !spool->interrupted) {
        /* An empty journal spares the next start a sync, and keeps no names. It is optional. */
        struct error ignored;
        journal_write(&spool->site, &spool->batch, &ignored);
    }
    batch_free(&spool->batch);
    site_close(&spool->site);
    file_close(&spool->lock);
    for (size_t i = 0; i < FOLDER_COUNT; i++) {
        free(spool->folders[i]);
    }
    free(spool);
}
