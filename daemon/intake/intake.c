#include "intake/intake.h"

#include "base/log.h"
#include "base/path.h"
#include "intake/examine.h"
#include "intake/precedence.h"
#include "intake/route.h"
#include "intake/watcher.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>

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

enum intake_take intake_take(struct intake *intake, size_t lane, struct arrival *arrival,
                             struct error *error)
{
    struct file_entry *first = TAILQ_FIRST(&intake->index.lanes[lane].entries);
    return examine_file(&intake->index, first, intake->once, arrival, error);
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
