#include "intake/index.h"

#include "base/clock.h"
#include "intake/route.h"
#include "lib/memory.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

/* A sweep visits every parked file, so with many of them it mustn't come often. */
enum {
    PARKED_FILES_PER_MILLISECOND = 1000
};

static int compare_names(const void *one, const void *other)
{
    return strcmp(one, other);
}

static struct entry_list *new_lanes(const struct config *config)
{
    struct entry_list *lanes = memory_new(config->queue_count + 1, sizeof *lanes);
    for (size_t i = 0; i <= config->queue_count; i++) {
        TAILQ_INIT(&lanes[i].entries);
    }
    return lanes;
}

static struct entry_list *list_of(struct index *index, const struct file_entry *entry)
{
    if (entry->state == ENTRY_IN_LINE) {
        return &index->lanes[entry->lane];
    }
    return entry->state == ENTRY_PARKED ? &index->parked : &index->out;
}

static void join(struct index *index, struct file_entry *entry, enum entry_state state)
{
    entry->state = (uint8_t)state;
    struct entry_list *list = list_of(index, entry);
    TAILQ_INSERT_TAIL(&list->entries, entry, link);
    list->count++;
}

static void leave(struct index *index, struct file_entry *entry)
{
    struct entry_list *list = list_of(index, entry);
    TAILQ_REMOVE(&list->entries, entry, link);
    list->count--;
}

static void sweep(uv_timer_t *alarm);

static void set_alarm(struct index *index, int64_t due, int64_t now)
{
    if (due < index->alarm_due) {
        index->alarm_due = due;
        uint64_t least = 1 + index->parked.count / PARKED_FILES_PER_MILLISECOND;
        uint64_t wait = due > now ? (uint64_t)(due - now) : 0;
        uv_timer_start(&index->alarm, sweep, wait > least ? wait : least, 0);
    }
}

static void sweep(uv_timer_t *alarm)
{
    struct index *index = CONTAINER_OF(alarm, struct index, alarm);
    int64_t now = clock_now();
    int64_t earliest = INT64_MAX;
    struct file_entry *next = NULL;
    for (struct file_entry *entry = TAILQ_FIRST(&index->parked.entries); entry != NULL;
         entry = next) {
        next = TAILQ_NEXT(entry, link);
        if (entry->due <= now) {
            index_put_in_line(index, entry);
        } else if (entry->due < earliest) {
            earliest = entry->due;
        }
    }
    index->alarm_due = INT64_MAX;
    set_alarm(index, earliest, now);
}

void index_open(struct index *index, uv_loop_t *loop, const struct config *config)
{
    *index = (struct index){.config = config, .lanes = new_lanes(config), .alarm_due = INT64_MAX};
    TAILQ_INIT(&index->parked.entries);
    TAILQ_INIT(&index->out.entries);
    index->root = index_add_folder(index, NULL, "");
    uv_timer_init(loop, &index->alarm);
}

void index_close(struct index *index)
{
    index_remove_folder(index, index->root);
    free(index->lanes);
    free(index->leaders);
    uv_close((uv_handle_t *)&index->alarm, NULL);
}

static void route(const struct index *index, struct file_entry *entry)
{
    entry->lane = (uint16_t)route_file(index->config, entry->folder->path, entry->name);
}

static void reroute_list(struct index *index, struct entry_list *list)
{
    for (struct file_entry *entry = NULL; (entry = TAILQ_FIRST(&list->entries)) != NULL;) {
        TAILQ_REMOVE(&list->entries, entry, link);
        list->count--;
        route(index, entry);
        entry->cut_off = false;
        join(index, entry, ENTRY_IN_LINE);
    }
}

void index_reroute(struct index *index, const struct config *config)
{
    struct entry_list *old_lanes = index->lanes;
    size_t old_count = index->config->queue_count + 1;
    index->config = config;
    index->lanes = new_lanes(config);
    for (size_t i = 0; i < old_count; i++) {
        reroute_list(index, &old_lanes[i]);
    }
    free(old_lanes);
    reroute_list(index, &index->parked);
    struct file_entry *entry = NULL;
    TAILQ_FOREACH (entry, &index->out.entries, link) {
        route(index, entry);
    }
}

const struct config_limits *index_limits(const struct index *index, const struct file_entry *entry)
{
    const struct config *config = index->config;
    return entry->lane < config->queue_count ? &config->queues[entry->lane].limits
                                             : &config->limits;
}

struct folder *index_find_folder(const struct index *index, const char *path)
{
    char *const *found = tfind(path, &index->folders, compare_names);
    return found != NULL ? CONTAINER_OF(*found, struct folder, path) : NULL;
}

struct folder *index_add_folder(struct index *index, struct folder *parent, const char *path)
{
    size_t size = strlen(path) + 1;
    struct folder *folder = memory_new(1, sizeof *folder + size);
    memcpy(folder->path, path, size);
    folder->parent = parent;
    folder->watch = -1;
    if (parent != NULL) {
        LIST_INSERT_HEAD(&parent->children, folder, sibling);
    }
    memory_check(tsearch(folder->path, &index->folders, compare_names));
    return folder;
}

void index_empty_folder(struct index *index, struct folder *folder)
{
    while (folder->entries != NULL) {
        char *const *root = folder->entries;
        index_remove(index, CONTAINER_OF(*root, struct file_entry, name));
    }
}

void index_remove_folder(struct index *index, struct folder *folder)
{
    index_empty_folder(index, folder);
    if (folder->parent != NULL) {
        LIST_REMOVE(folder, sibling);
    }
    tdelete(folder->path, &index->folders, compare_names);
    free(folder->problem);
    free(folder);
}

struct folder *index_next_folder(struct folder *folder)
{
    if (!LIST_EMPTY(&folder->children)) {
        return LIST_FIRST(&folder->children);
    }
    while (folder != NULL && LIST_NEXT(folder, sibling) == NULL) {
        folder = folder->parent;
    }
    return folder != NULL ? LIST_NEXT(folder, sibling) : NULL;
}

struct file_entry *index_find(const struct folder *folder, const char *name)
{
    char *const *found = tfind(name, &folder->entries, compare_names);
    return found != NULL ? CONTAINER_OF(*found, struct file_entry, name) : NULL;
}

struct file_entry *index_add(struct index *index, struct folder *folder, const char *name,
                             uint32_t turn)
{
    struct file_entry *entry = index_find(folder, name);
    if (entry != NULL && entry->left_while_out) {
        index_remove(index, entry);
        entry = NULL;
    }
    if (entry == NULL) {
        size_t size = strlen(name) + 1;
        entry = memory_new(1, sizeof *entry + size);
        memcpy(entry->name, name, size);
        entry->folder = folder;
        entry->turn = turn;
        entry->arrived_at = clock_now();
        if (index->leads(name)) {
            index->leaders =
                memory_extend(index->leaders, index->leader_count, sizeof(struct file_entry *));
            index->leaders[index->leader_count++] = entry;
        }
        memory_check(tsearch(entry->name, &folder->entries, compare_names));
        route(index, entry);
        join(index, entry, ENTRY_IN_LINE);
    }
    return entry;
}

void index_remove(struct index *index, struct file_entry *entry)
{
    leave(index, entry);
    for (size_t i = 0; i < index->leader_count; i++) {
        if (index->leaders[i] == entry) {
            index->leaders[i] = index->leaders[--index->leader_count];
        }
    }
    tdelete(entry->name, &entry->folder->entries, compare_names);
    free(entry);
}

void index_note_departure(struct index *index, struct file_entry *entry)
{
    if (entry->state == ENTRY_OUT) {
        entry->left_while_out = true;
    } else {
        index_remove(index, entry);
    }
}

void index_change_lane(struct index *index, struct file_entry *entry, size_t lane)
{
    leave(index, entry);
    entry->lane = (uint16_t)lane;
    join(index, entry, ENTRY_IN_LINE);
}

void index_put_in_line(struct index *index, struct file_entry *entry)
{
    if (entry->state != ENTRY_IN_LINE) {
        index_change_lane(index, entry, entry->lane);
    }
}

void index_park(struct index *index, struct file_entry *entry, enum wait_reason reason,
                int64_t wait)
{
    int64_t now = clock_now();
    leave(index, entry);
    entry->reason = (uint8_t)reason;
    entry->due = now + wait;
    join(index, entry, ENTRY_PARKED);
    set_alarm(index, entry->due, now);
}

void index_wake(struct index *index, enum wait_reason reason)
{
    struct file_entry *next = NULL;
    for (struct file_entry *entry = TAILQ_FIRST(&index->parked.entries); entry != NULL;
         entry = next) {
        next = TAILQ_NEXT(entry, link);
        if (entry->reason == reason) {
            index_put_in_line(index, entry);
        }
    }
}

void index_hand_out(struct index *index, struct file_entry *entry)
{
    leave(index, entry);
    entry->reason = WAIT_NONE;
    entry->written_while_out = false;
    entry->ticket = ++index->last_ticket;
    join(index, entry, ENTRY_OUT);
}

static void visit_list(const struct entry_list *list, index_visitor *visit, void *context)
{
    struct file_entry *entry = NULL;
    TAILQ_FOREACH (entry, &list->entries, link) {
        visit(entry, context);
    }
}

void index_each(const struct index *index, index_visitor *visit, void *context)
{
    visit_list(&index->out, visit, context);
    visit_list(&index->parked, visit, context);
    for (size_t i = 0; i <= index->config->queue_count; i++) {
        visit_list(&index->lanes[i], visit, context);
    }
}
