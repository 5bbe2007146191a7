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

/* A layout that was learned from an exam's sheets has an id that comes from its text. */
int64_t layouts_learned_id(struct bytes layout);
bool layouts_is_learned(int64_t id);

/*
 * Keeps one for a folder that has no layout in force, with the ids of the files that are to be read
 * by it. Returns whether that is a change.
 */
bool layouts_learn(struct ledger *ledger, const char *folder, struct bytes layout, int64_t *files,
                   size_t count, struct arena *arena);

/* The files in the folder itself that weren't read by what they should be, the latest first. */
struct entries layouts_list_stale(struct ledger *ledger, const char *folder, struct arena *arena);

/* Removes those in and below a folder. */
void layouts_forget(struct ledger *ledger, const char *folder, struct arena *arena);

#endif
