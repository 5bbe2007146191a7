/*
 * state/ledger.sqlite: an index of the records in done, and a note of which outputs were written
 * and which are out of date. Several processes may have it open, each on one thread.
 *
 * The store's functions without a `struct error` are for use in a transaction, and fail that.
 */
#ifndef GRADING_STORE_LEDGER_H
#define GRADING_STORE_LEDGER_H

#include "config/config.h"
#include "grading/store/database.h"

/* Below the state folder: what couldn't be read. */
#define LEDGER_DAMAGED_FOLDER "damaged"

/*
 * Makes it if it is missing, brings an older format up to date, and refuses a later one. `roots`
 * are borrowed. Whether or not that works, end with ledger_close.
 */
bool ledger_open(struct ledger *ledger, const char *const *roots, struct error *error);

/* Likewise, for a program that changes nothing. One that is missing counts as empty. */
bool ledger_open_to_read(struct ledger *ledger, const char *const *roots, struct error *error);
void ledger_close(struct ledger *ledger);

/* Fails the transaction, as one that has found damage. */
void ledger_note_damage(struct ledger *ledger, const char *what);

/* Looks through all of it for damage. */
void ledger_check(struct ledger *ledger);

/* Moves a file of the state folder to the damaged ones, with a warning. */
bool ledger_set_aside(const char *state, const char *path, const char *why, struct error *error);

/* A number that no run has had, above that of every record in the ledger. */
int64_t ledger_next_run(struct ledger *ledger);

/* From now on a transaction takes no room on the disk, but a crash in it may damage the ledger. */
void ledger_spare_disk(struct ledger *ledger, bool spares);

/* Leaves no copy of what was deleted, if anything was. It isn't for use in a transaction. */
bool ledger_scrub(struct ledger *ledger, struct error *error);

#endif
