/* uv_fs_event won't do here: it never reports a close, and it drops the overflow event. */
#include "intake/watcher.h"

#include "base/clock.h"
#include "base/litter.h"
#include "base/log.h"
#include "base/path.h"
#include "base/tree.h"
#include "lib/memory.h"
#include "lib/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

enum {
    /* Folders that do give events are still scanned this rarely, in case one was wrong. */
    TICKS_PER_FULL_SCAN = 30,
    /* Whoever deleted the inbox may be about to put another in its place. */
    TICKS_BEFORE_REMAKING = 2
};

static void forget_evidence(struct file_entry *entry, void *context)
{
    (void)context;
    entry->evidence = EVIDENCE_NONE;
}

static void recover_from_overflow(struct watcher *watcher)
{
    index_each(watcher->index, forget_evidence, NULL);
    while (watcher->index->parked.count > 0) {
        index_put_in_line(watcher->index, TAILQ_FIRST(&watcher->index->parked.entries));
    }
    scanner_request_many(&watcher->scanner, true);
}

static void apply_to_file(struct index *index, struct folder *folder, const char *name,
                          uint32_t mask)
{
    if (mask & (IN_DELETE | IN_MOVED_FROM)) {
        struct file_entry *gone = index_find(folder, name);
        if (gone != NULL) {
            index_note_departure(index, gone);
        }
        return;
    }
    struct file_entry *entry = index_add(index, folder, name, ++index->last_turn);
    if (mask & IN_MOVED_TO) {
        /* It may have taken the place of a file that was waiting. */
        entry->turn = index->last_turn;
        entry->arrived_at = clock_now();
    }
    if (mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) {
        entry->evidence = EVIDENCE_CLOSED;
        entry->fingerprint = 0;
    } else if (mask & IN_CREATE) {
        entry->evidence = EVIDENCE_CREATED;
    } else if (mask & IN_MODIFY) {
        entry->evidence = (uint8_t)settle_after_write(entry->evidence);
    }
    if (entry->state == ENTRY_OUT) {
        entry->written_while_out |= (mask & IN_MODIFY) != 0;
    } else if (mask & (IN_CREATE | IN_MODIFY)) {
        /* Its close event is probably next, so there is no use in looking yet. */
        index_park(index, entry, WAIT_SETTLING, (int64_t)index_limits(index, entry)->settle);
    } else {
        index_put_in_line(index, entry);
    }
}

static void apply_to_child(struct watcher *watcher, struct folder *parent, const char *name,
                           uint32_t mask)
{
    if (mask & (IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO)) {
        char *path = path_join(parent->path, name);
        struct folder *gone = index_find_folder(watcher->index, path);
        free(path);
        if (gone != NULL) {
            scanner_forget(&watcher->scanner, gone);
        }
    }
    if (mask & (IN_CREATE | IN_MOVED_TO | IN_ATTRIB)) {
        scanner_discover(&watcher->scanner, parent, name);
    }
}

static void apply_event(struct watcher *watcher, const struct inotify_event *event)
{
    if (event->mask & IN_Q_OVERFLOW) {
        recover_from_overflow(watcher);
        return;
    }
    struct folder *folder = scanner_find_watch(&watcher->scanner, event->wd);
    if (folder == NULL) {
        return;
    }
    if (event->mask & (IN_IGNORED | IN_MOVE_SELF)) {
        /* Deleted, moved or unmounted. Whatever has its path now is scanned afresh. */
        struct folder *parent = folder->parent;
        char *name = text_copy(path_name(folder->path));
        scanner_forget(&watcher->scanner, folder);
        if (parent != NULL) {
            scanner_discover(&watcher->scanner, parent, name);
        } else {
            scanner_request(&watcher->scanner, folder);
        }
        free(name);
    } else if (event->len == 0 || litter_matches(event->name)) {
        return;
    } else if (event->mask & IN_ISDIR) {
        apply_to_child(watcher, folder, event->name, event->mask);
    } else {
        apply_to_file(watcher->index, folder, event->name, event->mask);
    }
}

/* Returns whether there were any. */
static bool read_events(struct watcher *watcher)
{
    _Alignas(struct inotify_event) char bytes[64 * 1024];
    ssize_t length = read(watcher->inotify.fd, bytes, sizeof bytes);
    for (ssize_t offset = 0; offset < length;) {
        const struct inotify_event *event = (const void *)(bytes + offset);
        apply_event(watcher, event);
        offset += (ssize_t)(sizeof *event + event->len);
    }
    return length > 0;
}

static void on_events(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    read_events(CONTAINER_OF(poll, struct watcher, inotify.poll));
}

void watcher_catch_up(struct watcher *watcher)
{
    while (watcher->inotify.fd >= 0 && read_events(watcher)) {
    }
}

/* Mounting something over a watched folder raises no inotify event. */
static void on_mounts_changed(uv_poll_t *poll, int status, int events)
{
    (void)status;
    (void)events;
    struct watcher *watcher = CONTAINER_OF(poll, struct watcher, mounts.poll);
    scanner_request_many(&watcher->scanner, true);
}

/*
 * The kernel tells of a mount once, and epoll uses that up if it came before the loop first polled.
 * A second descriptor still has it. By the timer's second call, the loop has polled.
 */
static void look_for_early_mount(uv_timer_t *timer)
{
    struct watcher *watcher = CONTAINER_OF(timer, struct watcher, early_mounts.timer);
    if (++watcher->early_mounts.calls == 2) {
        if (poll(&(struct pollfd){watcher->early_mounts.fd, POLLPRI, 0}, 1, 0) > 0) {
            scanner_request_many(&watcher->scanner, true);
        }
        file_close(&watcher->early_mounts.fd);
        uv_timer_stop(timer);
    }
}

bool watcher_make_inbox(const struct config *config, struct error *error)
{
    struct sync_set changes = {0};
    struct tree inbox = tree_at(config->folders[FOLDER_INBOX]);
    bool made = tree_make(&inbox, "", &changes, error) >= 0;
    for (size_t i = 0; made && i < config->queue_count; i++) {
        struct error trouble;
        if (tree_make(&inbox, config->queues[i].name, &changes, &trouble) < 0) {
            log_warning("watch", "%s", trouble.message);
        }
    }
    tree_close(&inbox);
    struct error ignored; /* a folder that a power cut takes is made again at the next start */
    sync_flush(&changes, &ignored);
    return made;
}

/* Whether the inbox's path leads somewhere new, as when a folder above it was renamed. */
static bool inbox_was_replaced(struct watcher *watcher)
{
    const struct config *config = watcher->index->config;
    struct stat now;
    if (stat(config->folders[FOLDER_INBOX], &now) != 0) {
        struct error error;
        if (errno == ENOENT && ++watcher->ticks_without_inbox >= TICKS_BEFORE_REMAKING &&
            watcher_make_inbox(config, &error)) {
            log_info("watch", "made %s again", config->folders[FOLDER_INBOX]);
        }
        return true;
    }
    bool replaced = now.st_dev != watcher->inbox.st_dev || now.st_ino != watcher->inbox.st_ino;
    watcher->inbox = now;
    watcher->ticks_without_inbox = 0;
    return replaced;
}

static void on_tick(uv_timer_t *ticker)
{
    struct watcher *watcher = CONTAINER_OF(ticker, struct watcher, ticker);
    bool all = inbox_was_replaced(watcher) || ++watcher->ticks % TICKS_PER_FULL_SCAN == 0;
    if (all || !scanner_is_busy(&watcher->scanner)) {
        scanner_request_many(&watcher->scanner, all);
    }
}

static void listen_to(struct watcher *watcher, struct watcher_source *source, int events,
                      uv_poll_cb callback)
{
    if (source->fd >= 0 && uv_poll_init(watcher->ticker.loop, &source->poll, source->fd) == 0) {
        uv_poll_start(&source->poll, events, callback);
    } else {
        file_close(&source->fd);
    }
}

void watcher_start(struct watcher *watcher, uv_loop_t *loop, struct index *index, bool once)
{
    *watcher =
        (struct watcher){.index = index, .inotify.fd = -1, .mounts.fd = -1, .early_mounts.fd = -1};
    uv_timer_init(loop, &watcher->early_mounts.timer);
    uv_timer_init(loop, &watcher->ticker);
    if (!once) {
        watcher->inotify.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
        if (watcher->inotify.fd < 0) {
            log_warning("watch", "inotify: %s; the inbox is only rescanned", strerror(errno));
        }
        listen_to(watcher, &watcher->inotify, UV_READABLE, on_events);
        watcher->mounts.fd = open("/proc/self/mountinfo", O_RDONLY | O_CLOEXEC);
        listen_to(watcher, &watcher->mounts, UV_PRIORITIZED, on_mounts_changed);
        watcher->early_mounts.fd = open("/proc/self/mountinfo", O_RDONLY | O_CLOEXEC);
        uv_timer_start(&watcher->early_mounts.timer, look_for_early_mount, 1, 1);
    }
    scanner_open(&watcher->scanner, loop, index, watcher->inotify.fd);
    if (once) {
        scanner_request(&watcher->scanner, index->root);
    } else {
        watcher_refresh(watcher);
    }
}

void watcher_refresh(struct watcher *watcher)
{
    uint64_t interval = watcher->index->config->rescan;
    uv_timer_start(&watcher->ticker, on_tick, interval, interval);
    inbox_was_replaced(watcher);
    scanner_request_many(&watcher->scanner, true);
}

static void close_source(struct watcher_source *source)
{
    if (source->fd >= 0) {
        uv_close((uv_handle_t *)&source->poll, NULL);
        file_close(&source->fd);
    }
}

void watcher_close(struct watcher *watcher)
{
    scanner_forget(&watcher->scanner, watcher->index->root);
    close_source(&watcher->inotify);
    close_source(&watcher->mounts);
    file_close(&watcher->early_mounts.fd);
    uv_close((uv_handle_t *)&watcher->early_mounts.timer, NULL);
    uv_close((uv_handle_t *)&watcher->scanner.idle, NULL);
    uv_close((uv_handle_t *)&watcher->ticker, NULL);
}
