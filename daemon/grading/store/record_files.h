/* The records in done, as the grader reads and writes them. */
#ifndef GRADING_STORE_RECORD_FILES_H
#define GRADING_STORE_RECORD_FILES_H

#include "grading/store/entries.h"

/* Below done. */
const char *record_files_path(const char *folder, int64_t id, struct arena *arena);

/* Opens the record at `path` below `root`. On failure, `record` is `{0}`. */
bool record_files_open(const char *root, const char *path, struct record *record,
                       struct error *error);

/* Replaces a file below `root` whole and durably. `attached` may be NULL. */
bool record_files_write(const char *root, const char *path, const struct record_entry *entry,
                        const struct record *attached, struct error *error);

/* Writes an entry's record and puts it in the ledger. One with no id gets the next. */
void record_files_add(struct ledger *ledger, struct record_entry *entry,
                      const struct record *attached);

/* Deletes an entry's record, and takes it out of the ledger. */
void record_files_delete(struct ledger *ledger, const struct record_entry *entry);

#endif
