/* Makes the outbox agree with the ledger. The caller has locked the outputs. */
#ifndef GRADING_PUBLISH_H
#define GRADING_PUBLISH_H

#include "grading/run.h"

/*
 * Writes the outputs that are out of date in, above and below a folder, or "". One exam's failure
 * stops no other. A daemon is told of each, and otherwise they fail this. It counts into
 * `*written`.
 */
bool publish_changes(struct run *run, const char *folder, size_t *written, struct error *error);

/* Removes what was written for an exam, to make room or because it mustn't stay as it is. */
bool publish_withdraw(struct ledger *ledger, const char *folder, struct error *error);

#endif
