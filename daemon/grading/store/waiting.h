/* The files that wait in the inbox for something other than their turn. They have no records. */
#ifndef GRADING_STORE_WAITING_H
#define GRADING_STORE_WAITING_H

#include "grading/store/entries.h"

/* Those in and below a folder, or "". Each has its folder, and a label with a name and a reason. */
struct entries waiting_list(struct ledger *ledger, const char *folder, struct arena *arena);

/* Takes those of the orders in place of all, and marks the exams whose lists have changed. */
void waiting_replace(struct ledger *ledger, struct bytes orders, struct arena *arena);

#endif
