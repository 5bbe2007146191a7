#include "intake/intake.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/path.h"
#include "intake/examine.h"
#include "intake/route.h"
#include "intake/watcher.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <stdlib.h>

struct intake {
    struct index index;
    struct watcher watcher;
    bool once;
};

struct intake *intake_start(uv_loop_t *loop, const struct config *config, bool once,
                            bool (*leads)(const char *name), struct error *error)
{
    if (!watcher_make_inbox(config, error)) {
        return NULL;
    }
    struct intake *intake = memory_new(1, sizeof *intake);
    intake->once = once;
    index_open(&intake->index, loop, config);
    intake->index.leads = leads;
    watcher_start(&intake->watcher, loop, &intake->index, once);
    return intake;
}

void intake_reconfigure(struct intake *intake, const struct config *config)
{
    struct error error;
    if (!watcher_make_inbox(config, &error)) {
        log_warning("watch", "%s", error.message);
    }
    index_reroute(&intake->index, config);
    watcher_refresh(&intake->watcher);
}

void intake_close(struct intake *intake)
{
    watcher_close(&intake->watcher);
    index_close(&intake->index);
}

void intake_free(struct intake *intake)
{
    free(intake);
}

bool intake_is_scanning(const struct intake *intake)
{
    return scanner_is_busy(&intake->watcher.scanner);
}

size_t intake_count_in_line(const struct intake *intake, size_t lane)
{
    return intake->index.lanes[lane].count;
}

static bool has_parked(const struct intake *intake, enum wait_reason reason)
{
    const struct file_entry *entry = TAILQ_FIRST(&intake->index.parked.entries);
    while (entry != NULL && entry->reason != reason) {
        entry = TAILQ_NEXT(entry, link);
    }
    return entry != NULL;
}

bool intake_has_parked(const struct intake *intake)
{
    return intake->index.parked.count > 0;
}

bool intake_has_settling(const struct intake *intake)
{
    return has_parked(intake, WAIT_SETTLING);
}

bool intake_has_held(const struct intake *intake)
{
    return has_parked(intake, WAIT_HELD);
}

bool intake_expects_companions(const struct intake *intake, size_t lane)
{
    const struct index *index = &intake->index;
    return intake_is_scanning(intake) &&
           TAILQ_FIRST(&index->lanes[lane].entries)->turn == index->scan_turn;
}

static bool comes_soon(const struct intake *intake, const struct file_entry *entry)
{
    if (entry->reason >= WAIT_UNREADABLE) {
        return false;
    }
    if (entry->state != ENTRY_PARKED || entry->reason == WAIT_HELD) {
        return true;
    }
    const struct config_limits *limits = index_limits(&intake->index, entry);
    uint64_t waited = (uint64_t)(clock_now() - entry->arrived_at);
    return (!intake->once || entry->reason == WAIT_SETTLING) &&
           waited < limits->grace + limits->settle + limits->min_age;
}

bool intake_expects(const struct intake *intake, size_t lane, bool only_leaders, intake_test *test,
                    void *context)
{
    const struct index *index = &intake->index;
    bool found = false;
    for (size_t i = 0; !found && i < index->leader_count; i++) {
        const struct file_entry *entry = index->leaders[i];
        found = entry->lane == lane && comes_soon(intake, entry) &&
                test(entry->folder->path, entry->name, entry->turn, context);
    }
    const struct entry_list *lists[] = {&index->out, &index->lanes[lane], &index->parked};
    for (size_t i = 0; !only_leaders && i < COUNT_OF(lists); i++) {
        for (const struct file_entry *entry = TAILQ_FIRST(&lists[i]->entries);
             !found && entry != NULL; entry = TAILQ_NEXT(entry, link)) {
            found = entry->lane == lane && comes_soon(intake, entry) &&
                    test(entry->folder->path, entry->name, entry->turn, context);
        }
    }
    return found;
}

void intake_wake_held(struct intake *intake)
{
    index_wake(&intake->index, WAIT_HELD);
}

static struct folder *folder_of(const struct intake *intake, const char *path)
{
    char *above = path_folder(path);
    struct folder *folder = index_find_folder(&intake->index, above);
    free(above);
    return folder;
}

/* Adds the folder of `path` if it is new, and those above it. */
static struct folder *discover_folder_of(struct intake *intake, const char *path)
{
    if (folder_of(intake, path) == NULL) {
        char *above = path_folder(path);
        scanner_discover(&intake->watcher.scanner, discover_folder_of(intake, above),
                         path_name(above));
        free(above);
    }
    return folder_of(intake, path);
}

void intake_notice(struct intake *intake, const char *path, uint32_t turn)
{
    watcher_catch_up(&intake->watcher); /* or its event would give it a later turn */
    index_add(&intake->index, discover_folder_of(intake, path), path_name(path), turn)->turn = turn;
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

void intake_return(struct intake *intake, struct arrival *arrival, struct intake_return how)
{
    struct file_entry *entry = entry_of(intake, arrival);
    if (entry != NULL && entry->left_while_out) {
        index_remove(&intake->index, entry);
    } else if (entry != NULL && how.hold != NULL) {
        entry->hold = how.hold;
        index_park(&intake->index, entry, WAIT_HELD, how.wait);
    } else if (entry != NULL) {
        entry->cut_off = entry->cut_off || how.is_cut_off;
        index_change_lane(&intake->index, entry, how.is_recognised ? how.lane : entry->lane);
    }
    file_close(&arrival->fd);
    text_replace(&arrival->path, NULL);
}

enum {
    MOMENT = 2000 /* milliseconds */
};

struct visit {
    intake_visitor *visit;
    void *context;
    int64_t recent; /* what has arrived since then isn't delayed yet */
};

static void visit_entry(struct file_entry *entry, void *context)
{
    const struct visit *visit = context;
    bool stuck = entry->reason >= WAIT_UNREADABLE;
    bool is_delayed = entry->state != ENTRY_OUT && entry->reason > WAIT_SETTLING &&
                      entry->reason != WAIT_HELD && entry->arrived_at <= visit->recent;
    enum wait_reason reason =
        stuck || is_delayed || entry->state == ENTRY_PARKED ? entry->reason : WAIT_NONE;
    struct intake_item item = {
        .folder = entry->folder->path,
        .name = entry->name,
        .lane = entry->lane,
        .in_line = entry->state == ENTRY_IN_LINE,
        .handed_out = entry->state == ENTRY_OUT,
        .stuck = stuck,
        .is_delayed = is_delayed,
        .reason = reason == WAIT_HELD ? entry->hold : settle_explain(reason),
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
                .is_delayed = true,
                .reason = folder->problem,
            };
            visit(&item, context);
        }
    }
    index_each(index, visit_entry,
               &(struct visit){visit, context, clock_now() - (intake->once ? 0 : MOMENT)});
}
