/* A file of scanned pages, as one job or as several parts. */
#ifndef OMR_SCAN_PAGES_H
#define OMR_SCAN_PAGES_H

#include "locate/locate.h"

#include <graderd/plugin.h>

/* How many parts the file is best read in. A faulty file has one, and reading that says why. */
size_t pages_count_parts(struct graderd_bytes file);

/* Reads and reports the pages of the job's part. */
graderd_status pages_read(const struct graderd_host *host, const struct graderd_job *job,
                          const struct expectation *expected);

#endif
