/* The doubts that concern a whole sheet. */
#ifndef OMR_SCAN_MISGIVINGS_H
#define OMR_SCAN_MISGIVINGS_H

#include "locate/locate.h"
#include "marks/reading.h"

/* Adds them to the reading, with a warning about this page for each. */
void misgivings_add(const struct graderd_host *host, size_t page, const struct location *location,
                    struct reading *reading, struct arena *arena);

#endif
