/* The ledger's rows. What comes back lives in the arena. */
#ifndef GRADING_STORE_ENTRIES_H
#define GRADING_STORE_ENTRIES_H

#include "grading/store/contents.h"
#include "grading/store/ledger.h"
#include "lib/records/orders.h"

/* A set of kinds. */
#define KIND(kind) (1U << (kind))
#define ALL_KINDS (~0U)
#define SCAN_KINDS (KIND(DOCUMENT_SHEETS) | KIND(DOCUMENT_SCANNED_KEY))

enum reach {
    IN_FOLDER,
    IN_AND_BELOW /* below "" is everything */
};

/* They come without their bodies. */
struct entries {
    struct record_entry *items;
    size_t count;
};

/* Of two entries, as qsort wants. Files that were found together go by mtime, and then by name. */
int entries_compare_arrivals(const void *one, const void *other);

/* Of two ids, likewise. */
int entries_compare_ids(const void *one, const void *other);

/* The latest reading of each file of these kinds, in order of arrival. */
struct entries entries_list(struct ledger *ledger, const char *folder, enum reach reach,
                            unsigned kinds, struct arena *arena);

/* The last of those in the folder itself, or NULL. */
const struct record_entry *entries_newest(struct ledger *ledger, const char *folder,
                                          enum document_kind kind, struct arena *arena);

/* Every reading of one file in or below the folder, the latest first. */
struct entries entries_of_file(struct ledger *ledger, const char *folder, int64_t file,
                               struct arena *arena);

/* The one of this id; its folder is NULL if there is none. */
struct record_entry entries_get(struct ledger *ledger, const char *folder, int64_t id,
                                struct arena *arena);

struct bytes entries_body(struct ledger *ledger, const struct record_entry *entry,
                          struct arena *arena);

/* `forms` may be NULL. */
struct contents entries_contents(struct ledger *ledger, const struct record_entry *entry,
                                 struct forms *forms, struct arena *arena);

/* These two change only the ledger, and mark no folder as changed. */
void entries_put(struct ledger *ledger, const struct record_entry *entry);
void entries_delete(struct ledger *ledger, const char *folder, int64_t id);

/* The last before it, in its folder, with its name; or NULL. */
const struct record_entry *
entries_last_named(struct ledger *ledger, const struct record_entry *entry, struct arena *arena);

/* The failed file that this one is another try of, by its name, size and mtime; or its own id. */
int64_t entries_find_retried(struct ledger *ledger, const struct record_entry *entry);

/* Its file's path below done or failed. */
const char *entries_path(const struct record_entry *entry, struct arena *arena);

/* done or failed. */
enum config_folder entries_home(const struct record_entry *entry);

#endif
