/*
 * state/ledger.sqlite: all that was read or typed for each exam, and which exams have changed since
 * their grades were written. Several processes may have it open, each on one thread.
 */
#ifndef GRADING_LEDGER_LEDGER_H
#define GRADING_LEDGER_LEDGER_H

#include "lib/arena.h"
#include "lib/error.h"

#include <stdint.h>

/* These are below the state folder. */
#define LEDGER_NAME "ledger.sqlite"
#define LEDGER_DAMAGED_FOLDER "damaged" /* parcels that couldn't be read */

struct ledger;

/* False where nothing was ever graded, so that a caller needn't make an empty one. */
bool ledger_is_in_use(const char *state);

/* Makes it if it is missing. Refuses one of a later format. */
struct ledger *ledger_open(const char *state, struct error *error);
void ledger_close(struct ledger *ledger);

/* Waits until nobody else is writing grades, and keeps them out until the ledger is closed. */
bool ledger_lock_outputs(struct ledger *ledger, struct error *error);

/* Enters and deletes the parcels that have been published. A damaged one is set aside. */
bool ledger_enter_parcels(struct ledger *ledger, struct error *error);

/* Bytes that are borrowed. `data` is NULL if there are none at all. */
struct bytes {
    const char *data;
    size_t length;
};

/* What a queue's config gives all its folders. */
struct pins {
    const char *queue;
    const char *key_name; /* or NULL */
    struct bytes key;
    struct bytes roster;
    struct bytes tests; /* their names, each followed by a NUL */
};

/* Where they differ from those that it has, the queue's exams have changed. */
bool ledger_pin(struct ledger *ledger, const struct pins *pins, size_t count, struct error *error);

struct change {
    const char *folder;
    int64_t serial; /* tells it from a later change of that folder */
};

struct changes {
    struct change *items; /* the smallest exams first */
    size_t count;
};

/* Lists the folders whose outputs are out of date. */
bool ledger_list_changes(struct ledger *ledger, struct arena *arena, struct changes *changes,
                         struct error *error);

/* Notes that the outputs are on disk. If the folder has changed again, it stays listed. */
bool ledger_settle_change(struct ledger *ledger, const struct change *change, struct error *error);

#endif
