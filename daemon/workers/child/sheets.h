/* The host's side of the sheets extension: writes each sheet as one line of JSON. */
#ifndef WORKERS_CHILD_SHEETS_H
#define WORKERS_CHILD_SHEETS_H

#include "base/buffer.h"

#include <graderd/sheets.h>

struct host;

struct sheets {
    uint64_t count;
    uint64_t questions; /* on the sheet that is open */
    struct buffer json; /* not yet sent */
};

extern const struct graderd_sheets SHEETS_TABLE;

/* Closes the last sheet, makes ready for the next task, and returns how many there were. */
uint64_t sheets_end(struct host *host);

#endif
