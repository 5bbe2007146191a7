/* state/layouts, where the daemon finds each folder's layout in force. */
#ifndef GRADING_STORE_LAYOUTS_H
#define GRADING_STORE_LAYOUTS_H

#include "grading/store/entries.h"

/* The last to arrive in the folder itself that isn't withdrawn, nor is `except`; or NULL. */
const struct record_entry *layouts_choose(struct ledger *ledger, const char *folder, int64_t except,
                                          struct arena *arena);

/* Puts that one in force, in a folder that has ever had one. */
void layouts_install(struct ledger *ledger, const char *folder, struct arena *arena);

/* The id of a folder's layout in force, or 0. Sets `*where` to the folder that has it, or "". */
int64_t layouts_find(struct ledger *ledger, const char *folder, const char **where,
                     struct arena *arena);

/* Removes those in and below a folder. */
void layouts_forget(struct ledger *ledger, const char *folder, struct arena *arena);

#endif
