/* Keeps the index up to date: from inotify's events, and by scans where there are none. */
#ifndef INTAKE_WATCHER_H
#define INTAKE_WATCHER_H

#include "intake/scanner.h"

struct watcher_source {
    uv_poll_t poll;
    int fd;
};

struct watcher {
    struct index *index;
    struct scanner scanner;
    struct watcher_source inotify;
    struct watcher_source mounts;
    struct {
        int fd;
        uv_timer_t timer;
        int calls;
    } early_mounts;
    uv_timer_t ticker;
    unsigned ticks;
    unsigned ticks_without_inbox;
    struct stat inbox;
};

/* With `once`, it scans the inbox one time and watches nothing. */
void watcher_start(struct watcher *watcher, uv_loop_t *loop, struct index *index, bool once);

/* Takes up a changed `rescan`, and scans everything. */
void watcher_refresh(struct watcher *watcher);

/* Takes in the events that the kernel holds. */
void watcher_catch_up(struct watcher *watcher);

/* Forgets every folder. The watcher must last until the loop has run out. */
void watcher_close(struct watcher *watcher);

/* Makes the inbox, and a folder in it for each queue. */
bool watcher_make_inbox(const struct config *config, struct error *error);

#endif
