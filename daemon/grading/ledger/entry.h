/* Makes one parcel an entry of the ledger. */
#ifndef GRADING_LEDGER_ENTRY_H
#define GRADING_LEDGER_ENTRY_H

#include "grading/ledger/database.h"
#include "spool/parcel.h"

/* For use in a transaction. It marks the exams that change. */
void entry_add(struct ledger *ledger, const struct parcel *parcel);

#endif
