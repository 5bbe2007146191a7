/* Checks a key, roster, corrections or settings before the commit, and says what it holds. */
#ifndef GRADING_INSPECT_H
#define GRADING_INSPECT_H

#include "grading/ledger/loading.h"
#include "spool/parcel.h"

/*
 * Appends lines for NAME.out, or fails with what is wrong with the file. `around` is the exam that
 * it would be part of, if it needs that. The message is empty for a table that is no list of
 * answers, and that no evaluation.json names.
 */
bool inspect_parcel(const struct parcel *parcel, struct loading *around, struct buffer *summary,
                    struct error *error);

/* Whether inspect_parcel must be given the exam around it. */
bool inspect_needs_exam(const struct parcel *parcel);

#endif
