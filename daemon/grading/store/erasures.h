/*
 * An erasure is a record of files, pages and rows, by their ids. Those in and below its folder are
 * taken out of the records and the ledger for good, and again whenever a new reading or a backup
 * brings one back. A row of a roster above is only hidden, since other exams need it.
 */
#ifndef GRADING_STORE_ERASURES_H
#define GRADING_STORE_ERASURES_H

#include "grading/store/entries.h"

/* Carries out those in, above and below a folder. */
void erasures_apply(struct ledger *ledger, const char *folder);

/* Takes out of a roster's contents the students that were erased from the exam in `folder`. */
void erasures_hide(struct ledger *ledger, const char *folder, const struct record_entry *roster,
                   struct contents *contents, struct arena *arena);

#endif
