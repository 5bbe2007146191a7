#include "intake/intake.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "base/tree.h"
#include "intake/precedence.h"
#include "intake/route.h"
#include "intake/watcher.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A chmod of the file raises an event, but one of a folder above it may not. */
enum {
    STUCK_FILE_WAIT = 3000
};

/* How soon, in milliseconds, a file that waits for another is looked at again. */
static const struct hold {
    enum wait_reason reason;
    int64_t wait;
} HOLDS[] = {
    [INTAKE_AWAITS_LAYOUT] = {WAIT_LAYOUT, 1000},  /* they are woken, unless the layout vanishes */
    [INTAKE_AWAITS_PICTURE] = {WAIT_PICTURE, 500}, /* each look starts a worker */
    [INTAKE_AWAITS_EARLIER] = {WAIT_EARLIER, 50},
};

struct intake {
    struct index index;
    struct watcher *watcher;
    bool once;
    uint32_t last_ticket;
};

struct intake *intake_start(uv_loop_t *loop, const struct config *config, bool once,
                            struct error *error)
{
    if (!watcher_make_inbox(config, error)) {
        return NULL;
    }
    struct intake *intake = memory_new(1, sizeof *intake);
    intake->once = once;
    index_open(&intake->index, loop, config);
    intake->watcher = watcher_start(loop, &intake->index, once);
    return intake;
}

void intake_reconfigure(struct intake *intake, const struct config *config)
{
    struct error error;
    if (!watcher_make_inbox(config, &error)) {
        log_warning("watch", "%s", error.message);
    }
    index_reroute(&intake->index, config);
    watcher_refresh(intake->watcher);
}

void intake_close(struct intake *intake)
{
    watcher_close(intake->watcher);
    index_close(&intake->index);
    free(intake);
}

bool intake_is_scanning(const struct intake *intake)
{
    return watcher_is_scanning(intake->watcher);
}

size_t intake_count_in_line(const struct intake *intake, size_t lane)
{
    return intake->index.lanes[lane].count;
}

bool intake_has_settling(const struct intake *intake)
{
    const struct file_entry *entry = NULL;
    TAILQ_FOREACH (entry, &intake->index.parked.entries, link) {
        if (entry->reason == WAIT_SETTLING) {
            return true;
        }
    }
    return false;
}

bool intake_has_held(const struct intake *intake)
{
    const struct file_entry *entry = NULL;
    TAILQ_FOREACH (entry, &intake->index.parked.entries, link) {
        if (settle_is_held(entry->reason)) {
            return true;
        }
    }
    return false;
}

bool intake_expects_companions(const struct intake *intake, size_t lane)
{
    const struct index *index = &intake->index;
    return intake_is_scanning(intake) &&
           TAILQ_FIRST(&index->lanes[lane].entries)->seen == index->scan_moment;
}

bool intake_expects_layout(const struct intake *intake, const char *path)
{
    char *folder = path_folder(path);
    bool expects = precedence_has_layout(&intake->index, folder, intake->once);
    free(folder);
    return expects;
}

void intake_wake_for_layout(struct intake *intake)
{
    index_wake(&intake->index, WAIT_LAYOUT);
}

static struct folder *folder_of(const struct intake *intake, const char *path)
{
    char *above = path_folder(path);
    struct folder *folder = index_find_folder(&intake->index, above);
    free(above);
    return folder;
}

void intake_notice(struct intake *intake, const char *path)
{
    struct folder *folder = folder_of(intake, path);
    if (folder != NULL) {
        index_add(&intake->index, folder, path_name(path), index_next_moment(&intake->index));
    }
}

static void park_stuck(struct intake *intake, struct file_entry *entry, enum wait_reason reason,
                       int cause)
{
    if (entry->reason != reason) {
        char *path = path_join(entry->folder->path, entry->name);
        log_about(LOG_LEVEL_WARNING, &(struct log_topic){.event = "waiting", .file = path},
                  "%s waits: %s%s%s", path, settle_explain(reason), cause != 0 ? ": " : "",
                  cause != 0 ? strerror(cause) : "");
        free(path);
    }
    entry->cause = (uint8_t)cause;
    index_park(&intake->index, entry, reason, STUCK_FILE_WAIT);
}

/* What to make of a system call that failed with `error` on this file. */
static enum intake_take pass_over(struct intake *intake, struct file_entry *entry,
                                  const struct error *error)
{
    if (error_is_shortage(error)) {
        return INTAKE_TROUBLE;
    }
    if (error->code == ENOENT || error->code == ENOTDIR) {
        index_remove(&intake->index, entry);
    } else if (error->code == EWOULDBLOCK) {
        /* Samba holds a write lease for a client, and the attempt has asked for it back. */
        index_park(&intake->index, entry, WAIT_WRITER, STUCK_FILE_WAIT / 10);
    } else {
        park_stuck(intake, entry, WAIT_UNREADABLE, error->code);
    }
    return INTAKE_PASSED;
}

/* Returns 0 if the file can be renamed out of its folder, or the errno that trying would give. */
static int check_movable(int folder, const struct stat *file)
{
    if (faccessat(folder, ".", W_OK | X_OK, AT_EACCESS) != 0) {
        return errno;
    }
    uid_t self = geteuid();
    struct stat status;
    bool sticky = self != 0 && file->st_uid != self && fstat(folder, &status) == 0 &&
                  (status.st_mode & S_ISVTX) != 0 && status.st_uid != self;
    return sticky ? EPERM : 0;
}

static uint64_t fingerprint_of(const struct stat *status)
{
    struct file_identity identity = file_identify(status);
    return text_hash(&identity, sizeof identity);
}

/* Notes the file's identity, and returns for how long it has had that one. */
static int64_t measure_quiet(struct file_entry *entry, const struct stat *status)
{
    int64_t now = clock_now();
    uint64_t fingerprint = fingerprint_of(status);
    if (fingerprint != entry->fingerprint) {
        /* On a share, a change since the close is another machine's, which sends no events. */
        if (entry->folder->remote && entry->fingerprint != 0 &&
            entry->evidence == EVIDENCE_CLOSED) {
            entry->evidence = EVIDENCE_NONE;
        }
        entry->fingerprint = fingerprint;
        entry->cut_off = false;
        /* A server's clock needn't agree with ours. */
        entry->changed_at = entry->folder->remote ? now : now - clock_age(status->st_ctim);
    }
    return now - entry->changed_at;
}

static enum intake_take judge(struct intake *intake, struct file_entry *entry, int fd,
                              const struct stat *status, struct arrival *arrival)
{
    const struct config_limits *limits = index_limits(&intake->index, entry);
    int64_t quiet = measure_quiet(entry, status);
    struct settle_facts facts = {
        .evidence = entry->evidence,
        .writers = entry->folder->remote ? FILE_WRITERS_UNKNOWN : file_writers(fd),
        .remote = entry->folder->remote,
        .empty = status->st_size == 0,
        .cut_off = entry->cut_off,
        .impatient = intake->once,
        .quiet = quiet,
    };
    struct settle_verdict verdict = settle_judge(&facts, limits);
    entry->cause = 0;
    if (verdict.reason != WAIT_NONE) {
        index_park(&intake->index, entry, verdict.reason, verdict.wait);
        return INTAKE_PASSED;
    }
    index_hand_out(&intake->index, entry);
    entry->ticket = ++intake->last_ticket;
    *arrival = (struct arrival){
        .path = path_join(entry->folder->path, entry->name),
        .fd = fd,
        .identity = file_identify(status),
        .seen = entry->seen,
        .may_grow = !intake->once && quiet < (int64_t)limits->grace,
        .ticket = entry->ticket,
    };
    return INTAKE_TAKEN;
}

/* A file that was recognised by its content must be recognised again once that has changed. */
static bool lost_its_route(struct intake *intake, struct file_entry *entry,
                           const struct stat *status)
{
    size_t by_path = route_file(intake->index.config, entry->folder->path, entry->name);
    if (by_path == entry->lane || fingerprint_of(status) == entry->fingerprint) {
        return false;
    }
    index_change_lane(&intake->index, entry, by_path);
    return true;
}

static enum intake_take examine(struct intake *intake, struct file_entry *entry, int folder,
                                struct arrival *arrival, struct error *error)
{
    /* Look before opening: merely opening a device can do things. */
    struct stat status;
    if (fstatat(folder, entry->name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        error_system(error, "can't look at %s", entry->name);
        return pass_over(intake, entry, error);
    }
    if (S_ISDIR(status.st_mode)) {
        index_remove(&intake->index, entry);
        return INTAKE_PASSED;
    }
    if (!S_ISREG(status.st_mode)) {
        park_stuck(intake, entry, WAIT_NOT_A_FILE, 0);
        return INTAKE_PASSED;
    }
    int obstacle = check_movable(folder, &status);
    if (obstacle != 0) {
        park_stuck(intake, entry, WAIT_UNMOVABLE, obstacle);
        return INTAKE_PASSED;
    }
    int fd = file_open_regular(folder, entry->name, &status);
    if (fd < 0) {
        error_system(error, "can't open %s", entry->name);
        return pass_over(intake, entry, error);
    }
    enum intake_take take = lost_its_route(intake, entry, &status)
                                ? INTAKE_PASSED
                                : judge(intake, entry, fd, &status, arrival);
    if (take != INTAKE_TAKEN) {
        file_close(&fd);
    }
    return take;
}

enum intake_take intake_take(struct intake *intake, size_t lane, struct arrival *arrival,
                             struct error *error)
{
    struct file_entry *entry = TAILQ_FIRST(&intake->index.lanes[lane].entries);
    struct tree inbox = tree_at(intake->index.config->folders[FOLDER_INBOX]);
    int folder = tree_enter(&inbox, entry->folder->path, error);
    enum intake_take take = folder >= 0 ? examine(intake, entry, folder, arrival, error)
                                        : pass_over(intake, entry, error);
    tree_close(&inbox);
    return take;
}

static struct file_entry *entry_of(const struct intake *intake, const struct arrival *arrival)
{
    const struct folder *folder = folder_of(intake, arrival->path);
    struct file_entry *entry = folder != NULL ? index_find(folder, path_name(arrival->path)) : NULL;
    bool same = entry != NULL && entry->state == ENTRY_OUT && entry->ticket == arrival->ticket;
    return same ? entry : NULL;
}

bool intake_saw_write(const struct intake *intake, const struct arrival *arrival)
{
    const struct file_entry *entry = entry_of(intake, arrival);
    return entry != NULL && entry->written_while_out;
}

bool intake_expects_earlier(const struct intake *intake, const struct arrival *waiting)
{
    const struct file_entry *entry = entry_of(intake, waiting);
    return entry != NULL && precedence_has_earlier(&intake->index, entry, intake->once);
}

void intake_return(struct intake *intake, struct arrival *arrival, enum intake_return how,
                   size_t lane)
{
    struct file_entry *entry = entry_of(intake, arrival);
    if (entry != NULL && entry->left_while_out) {
        index_remove(&intake->index, entry);
    } else if (entry != NULL && how >= INTAKE_AWAITS_LAYOUT) {
        index_park(&intake->index, entry, HOLDS[how].reason, HOLDS[how].wait);
    } else if (entry != NULL) {
        entry->cut_off = entry->cut_off || how == INTAKE_CUT_OFF;
        index_change_lane(&intake->index, entry, how == INTAKE_RECOGNISED ? lane : entry->lane);
    }
    file_close(&arrival->fd);
    text_replace(&arrival->path, NULL);
}

struct visit {
    intake_visitor *visit;
    void *context;
};

static void visit_entry(struct file_entry *entry, void *context)
{
    const struct visit *visit = context;
    bool stuck = entry->reason >= WAIT_UNREADABLE;
    bool has_reason = stuck || entry->state == ENTRY_PARKED;
    struct intake_item item = {
        .folder = entry->folder->path,
        .name = entry->name,
        .lane = entry->lane,
        .in_line = entry->state == ENTRY_IN_LINE,
        .handed_out = entry->state == ENTRY_OUT,
        .stuck = stuck,
        .reason = settle_explain(has_reason ? entry->reason : WAIT_NONE),
        .cause = stuck ? entry->cause : 0,
    };
    visit->visit(&item, visit->context);
}

void intake_each(const struct intake *intake, intake_visitor *visit, void *context)
{
    const struct index *index = &intake->index;
    for (struct folder *folder = index->root; folder != NULL; folder = index_next_folder(folder)) {
        if (folder->problem != NULL) {
            struct intake_item item = {
                .folder = folder->path,
                .name = "",
                .lane = route_file(index->config, folder->path, ""),
                .stuck = true,
                .reason = folder->problem,
            };
            visit(&item, context);
        }
    }
    index_each(index, visit_entry, &(struct visit){visit, context});
}
