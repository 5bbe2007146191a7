/* Which exam a folder belongs to, and which exams a change touches. For use in a transaction. */
#ifndef GRADING_LEDGER_FOLDERS_H
#define GRADING_LEDGER_FOLDERS_H

#include "grading/ledger/database.h"

/* The folder above, or NULL for the queue's own and for the inbox itself. */
const char *folder_above(const char *folder, const char *queue, struct arena *arena);

/* The folder's queue, or "" if the ledger doesn't know the folder. */
const char *folder_queue(struct ledger *ledger, const char *folder, struct arena *arena);

/* The folder of its exam: its own, unless it has no key and one above it has. */
const char *folder_exam(struct ledger *ledger, const char *folder, const char *queue,
                        struct arena *arena);

/* Marks the folder, and its exam, as changed. */
void folder_touch(struct ledger *ledger, const char *folder, const char *queue);

/* The same, with all the folders below it. */
void folder_touch_all(struct ledger *ledger, const char *folder, const char *queue);

/* The queue's pins, which live in `arena`. Sets `roster_seen` to when its roster was pinned. */
struct pins folder_pins(struct ledger *ledger, const char *queue, struct arena *arena,
                        int64_t *roster_seen);

#endif
