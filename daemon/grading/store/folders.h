/* Which exam a folder belongs to, which exams have changed, and which have been deleted. */
#ifndef GRADING_STORE_FOLDERS_H
#define GRADING_STORE_FOLDERS_H

#include "grading/store/entries.h"

struct names {
    const char **items;
    size_t count;
};

/* Borrows the name. */
void names_add(struct names *names, const char *name, struct arena *arena);

/* The first column of each row, in the arena. */
struct names folders_collect(struct ledger *ledger, sqlite3_stmt *rows, struct arena *arena);

/* The folder above, or NULL for a queue's own. */
const char *folders_above(const char *folder, struct arena *arena);

const char *folders_queue(const char *folder, struct arena *arena);

/*
 * The folder of its exam: its own, unless it has no key and one above it has. In a queue with tests
 * the folders are students, and the one exam is the queue's.
 */
const char *folders_exam(struct ledger *ledger, const char *folder, struct arena *arena);

/* Whether an exam may have files below its folder. A queue's own has none, without tests. */
bool folders_takes_in_those_below(struct ledger *ledger, const char *exam);

/* Those in and below a folder, or "", that have records or outputs. */
struct names folders_list(struct ledger *ledger, const char *top, struct arena *arena);

/* Marks the exams as changed that records of these kinds in this folder bear on. */
void folders_touch(struct ledger *ledger, const char *folder, unsigned kinds);

/* It changes whenever a record or a waiting file does that could bear on the exam. */
uint64_t folders_digest(struct ledger *ledger, const char *exam);

bool folders_has_changed(struct ledger *ledger, const char *exam);

/* Those whose outputs are out of date, the smallest first. */
struct names folders_list_changed(struct ledger *ledger, struct arena *arena);

/* Whether somebody has deleted the folder from the outbox, done and failed. */
bool folders_is_deleted(const struct ledger *ledger, const char *folder);

/* Takes all that is in and below a folder out of the ledger. */
void folders_drop(struct ledger *ledger, const char *folder);

/* Does that with each exam in and below `top` that has been deleted, and forgets its layout. */
void folders_drop_deleted(struct ledger *ledger, const char *top);

/* The course that the config counts this folder's queue in; or NULL. */
const char *folders_course_of(struct ledger *ledger, const char *folder, struct arena *arena);

/* The queues of answers and of programs. */
struct names folders_list_with_tests(struct ledger *ledger, struct arena *arena);

#endif
