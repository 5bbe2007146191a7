/* How a sheet's guess is weighed against those of an exam's other sheets. */
#ifndef OMR_REPORT_PROPOSAL_H
#define OMR_REPORT_PROPOSAL_H

#include "layout/layout.h"
#include "lib/arena.h"

/* Both are as in struct graderd_proposal. */
const char *proposal_form(const struct layout *layout, struct arena *arena);
size_t proposal_merit(const struct layout *layout);

#endif
