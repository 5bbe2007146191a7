/* The host's side of the sheets extension: writes each sheet as one line of JSON. */
#ifndef WORKERS_CHILD_SHEETS_H
#define WORKERS_CHILD_SHEETS_H

#include "lib/buffer.h"

#include <graderd/sheets.h>

#include <stdbool.h>

struct host;

struct sheets {
    const struct graderd_sheets *table; /* NULL unless the task is to solve */
    bool has_skipped;
    uint64_t count;
    uint64_t questions; /* on the sheet that is open */
    struct buffer json; /* not yet sent */
};

/* Offers the extension to the task that is about to run. Unless `wanted`, no JSON is written. */
void sheets_begin(struct host *host, bool wanted);

/* Closes the last sheet, withdraws the offer, and returns the task's page_kinds. */
uint64_t sheets_end(struct host *host);

#endif
