/* Keeps the index up to date: from inotify's events, and by scans where there are none. */
#ifndef INTAKE_WATCHER_H
#define INTAKE_WATCHER_H

#include "intake/index.h"

struct watcher;

/* With `once`, it scans the inbox one time and watches nothing. */
struct watcher *watcher_start(uv_loop_t *loop, struct index *index, bool once);

/* Takes up a changed `rescan`, and scans everything. */
void watcher_refresh(struct watcher *watcher);

bool watcher_is_scanning(const struct watcher *watcher);

/* Forgets every folder. It is freed as the loop runs out. */
void watcher_close(struct watcher *watcher);

/* Makes the inbox, and a folder in it for each queue. */
bool watcher_make_inbox(const struct config *config, struct error *error);

#endif
