/*
 * Turns what release 0.1 kept in the state folder into records: the rows of its ledger, its parcels
 * and its layouts. Records come first and the old goes last, so it can be cut short at any point.
 */
#ifndef GRADING_UPGRADE_UPGRADE_H
#define GRADING_UPGRADE_UPGRADE_H

#include "grading/store/entries.h"
#include "lib/directory.h"

/* It does nothing if there is none of that. Only if `is_thorough` are layouts alone looked for. */
bool upgrade_state(struct ledger *ledger, bool is_thorough, struct error *error);

/* The rest is for the files beside this one. */

struct upgrade {
    struct ledger *ledger;
    struct arena arena;
    int64_t last_id;              /* that was given out */
    struct directory results;     /* the suffixes in the outbox, by their input */
    struct record_entry *waiting; /* corrections, with their bytes, whose names are unresolved */
    size_t waiting_count;
};

/* An arrival before all those that a counter gives, in the order of that release's clock. */
int64_t upgrade_arrival(int64_t seen);

/* Makes a file's record from its label and attachments. `contents` may have its sheets. */
void upgrade_add_file(struct upgrade *upgrade, const char *folder, struct record *record,
                      struct contents *contents, struct arena *arena);

/* In ledger_1.c. */
bool upgrade_has_old_rows(struct ledger *ledger);
void upgrade_old_rows(struct upgrade *upgrade);
void upgrade_drop_old_rows(struct ledger *ledger);

/* In parcels.c. */

/* A parcel, as a record. Damage has code 0. Either way, end with record_close. */
bool upgrade_open_parcel(int fd, struct record *record, const char **path, bool *is_reread,
                         struct error *error);
void upgrade_parcels(struct upgrade *upgrade);
void upgrade_layouts(struct upgrade *upgrade);

/* Deletes the parcels, and the marks beside the layouts. */
void upgrade_clear_up(const char *state);

#endif
