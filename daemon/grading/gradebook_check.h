/*
 * A gradebook that this ledger didn't write is evidence of what was graded. If the ledger was lost,
 * and done can't account for that, the gradebook is the last copy of those grades.
 */
#ifndef GRADING_GRADEBOOK_CHECK_H
#define GRADING_GRADEBOOK_CHECK_H

#include "grading/model/loading.h"

/* Fails the transaction if replacing the exam's gradebook could lose a grade. */
void gradebook_check(struct loading *loading);

/* What tells the folder's gradebook from another; 0 if it has none. */
int64_t gradebook_check_stamp(const struct ledger *ledger, const char *folder);

#endif
