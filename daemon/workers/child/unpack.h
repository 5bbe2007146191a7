/* Turns a ZIP archive into a result's members, and each file that it refuses into a warning. */
#ifndef WORKERS_CHILD_UNPACK_H
#define WORKERS_CHILD_UNPACK_H

#include "workers/child/outlet.h"

#include <graderd/plugin.h>

/* It sends nothing, and leaves `*is_archive` false, if the input is a workbook or a document. */
graderd_status unpack(struct outlet *outlet, struct graderd_bytes input, bool *is_archive);

#endif
