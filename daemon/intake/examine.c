#include "intake/examine.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/path.h"
#include "base/tree.h"
#include "intake/route.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Milliseconds until the next look. */
enum {
    STUCK_FILE_WAIT = 3000, /* a chmod of the file raises an event, but one of a folder may not */
    LEASE_WAIT = 300
};

static void park_stuck(struct index *index, struct file_entry *entry, enum wait_reason reason,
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
    index_park(index, entry, reason, STUCK_FILE_WAIT);
}

/* What to make of a system call that failed with `error` on this file. */
static enum intake_take pass_over(struct index *index, struct file_entry *entry,
                                  const struct error *error)
{
    if (error_is_shortage(error)) {
        return INTAKE_TROUBLE;
    }
    if (error->code == ENOENT || error->code == ENOTDIR) {
        index_remove(index, entry);
    } else if (error->code == EWOULDBLOCK) {
        /* Samba holds a write lease for a client, and the attempt has asked for it back. */
        index_park(index, entry, WAIT_WRITER, LEASE_WAIT);
    } else {
        park_stuck(index, entry, WAIT_UNREADABLE, error->code);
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

/* Notes the file's identity, and returns for how long it has had that one. */
static int64_t measure_quiet(struct file_entry *entry, const struct stat *status)
{
    int64_t now = clock_now();
    uint64_t fingerprint = file_fingerprint(status);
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

static enum intake_take judge(struct index *index, struct file_entry *entry, bool once, int fd,
                              const struct stat *status, struct arrival *arrival)
{
    const struct config_limits *limits = index_limits(index, entry);
    int64_t quiet = measure_quiet(entry, status);
    struct settle_facts facts = {
        .evidence = entry->evidence,
        .writers = entry->folder->remote ? FILE_WRITERS_UNKNOWN : file_writers(fd),
        .remote = entry->folder->remote,
        .empty = status->st_size == 0,
        .cut_off = entry->cut_off,
        .impatient = once,
        .quiet = quiet,
    };
    struct settle_verdict verdict = settle_judge(&facts, limits);
    entry->cause = 0;
    if (verdict.reason != WAIT_NONE) {
        index_park(index, entry, verdict.reason, verdict.wait);
        return INTAKE_PASSED;
    }
    index_hand_out(index, entry);
    *arrival = (struct arrival){
        .path = path_join(entry->folder->path, entry->name),
        .fd = fd,
        .identity = file_identify(status),
        .turn = entry->turn,
        .may_grow = !once && quiet < (int64_t)limits->grace,
        .ticket = entry->ticket,
    };
    return INTAKE_TAKEN;
}

/* A file that was recognised by its content must be recognised again once that has changed. */
static bool lost_its_route(struct index *index, struct file_entry *entry, const struct stat *status)
{
    size_t by_path = route_file(index->config, entry->folder->path, entry->name);
    if (by_path == entry->lane || file_fingerprint(status) == entry->fingerprint) {
        return false;
    }
    index_change_lane(index, entry, by_path);
    return true;
}

static enum intake_take look_at(struct index *index, struct file_entry *entry, bool once,
                                int folder, struct arrival *arrival, struct error *error)
{
    /* Look before opening: merely opening a device can do things. */
    struct stat status;
    if (fstatat(folder, entry->name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        error_system(error, "can't look at %s", entry->name);
        return pass_over(index, entry, error);
    }
    if (S_ISDIR(status.st_mode)) {
        index_remove(index, entry);
        return INTAKE_PASSED;
    }
    if (!S_ISREG(status.st_mode)) {
        park_stuck(index, entry, WAIT_NOT_A_FILE, 0);
        return INTAKE_PASSED;
    }
    int obstacle = check_movable(folder, &status);
    if (obstacle != 0) {
        park_stuck(index, entry, WAIT_UNMOVABLE, obstacle);
        return INTAKE_PASSED;
    }
    int fd = file_open_regular(folder, entry->name, &status);
    if (fd < 0) {
        error_system(error, "can't open %s", entry->name);
        return pass_over(index, entry, error);
    }
    enum intake_take take = lost_its_route(index, entry, &status)
                                ? INTAKE_PASSED
                                : judge(index, entry, once, fd, &status, arrival);
    if (take != INTAKE_TAKEN) {
        file_close(&fd);
    }
    return take;
}

enum intake_take examine_file(struct index *index, struct file_entry *entry, bool once,
                              struct arrival *arrival, struct error *error)
{
    struct tree inbox = tree_at(index->config->folders[FOLDER_INBOX]);
    int folder = tree_enter(&inbox, entry->folder->path, error);
    enum intake_take take = folder >= 0 ? look_at(index, entry, once, folder, arrival, error)
                                        : pass_over(index, entry, error);
    tree_close(&inbox);
    return take;
}
