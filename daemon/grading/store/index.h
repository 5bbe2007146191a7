/* Keeps the ledger and the records in done in line. Neither loses what the other lacks. */
#ifndef GRADING_STORE_INDEX_H
#define GRADING_STORE_INDEX_H

#include "grading/store/entries.h"

/*
 * Enters the records that the ledger lacks, and with `replays` the others again too. It does the
 * folders above as well, whose keys and rosters may apply. Returns how many it entered.
 */
size_t index_records(struct ledger *ledger, const char *folder, enum reach reach, bool replays);

/* The same for all of the exam that a file in this folder is part of. */
void index_exam(struct ledger *ledger, const char *folder);

/* Rewrites the records in and below `top` that only the ledger has, where their folder is left. */
void index_restore_records(struct ledger *ledger, const char *top);

#endif
