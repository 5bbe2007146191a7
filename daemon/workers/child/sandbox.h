/* What a worker gives up, for good, before it loads a plugin. */
#ifndef WORKERS_CHILD_SANDBOX_H
#define WORKERS_CHILD_SANDBOX_H

#include "lib/error.h"

#include <stdint.h>

/* `memory` is what the plugin may allocate. The input, which is mapped, comes on top of that. */
bool sandbox_enter(uint64_t memory, uint64_t max_input, struct error *error);

/* Whether this kernel can confine which files are read. Without that, the rest still holds. */
bool sandbox_has_landlock(void);

#endif
