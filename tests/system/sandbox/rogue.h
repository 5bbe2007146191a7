/* Gives orders to the plugin of tests/plugins/rogue, through the daemon. */
#ifndef SANDBOX_ROGUE_H
#define SANDBOX_ROGUE_H

#include "harness/harness.h"

#define ROGUE_PLUGIN FIXTURE_DIR "/rogue.so"
#define ROGUE_INBOX "inbox/rogue/"
#define ROGUE_OUTBOX "outbox/rogue/"

/* Starts a daemon with one worker, and the queue "rogue" with these lines added. */
void rogue_start(const char *settings);

/* Writes CONFIG, with a copy of the plugin whose constructor carries out `order`. */
void rogue_configure_at_load(const char *order);

/* Drops an order as the file `name`, and waits for its .out or for its .err. The other fails. */
const char *rogue_answer(const char *name, const char *order);
const char *rogue_refusal(const char *name, const char *order);

/* Waits until a worker has this file open, and returns its process. */
pid_t rogue_worker_with(const char *path);

#endif
