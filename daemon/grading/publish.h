/* Makes a folder of the outbox agree with the ledger. */
#ifndef GRADING_PUBLISH_H
#define GRADING_PUBLISH_H

#include "grading/ledger/ledger.h"

/*
 * Writes the folder's outputs, removes those that it should no longer have, and settles the change
 * once that is on disk. The caller has locked the outputs. `scratch` is for temporary files.
 */
bool publish_change(struct ledger *ledger, const struct change *change, const char *outbox,
                    const char *scratch, struct error *error);

#endif
