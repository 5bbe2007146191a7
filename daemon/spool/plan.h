/* The first step of a commit: which files a job will have, and under which name. */
#ifndef SPOOL_PLAN_H
#define SPOOL_PLAN_H

#include "spool/batch.h"

/*
 * Fills an empty batch with the pending jobs, each under a name that nothing on disk or in the
 * batch has. A job that can't be given one is held.
 */
void plan_batch(struct site *site, struct batch *batch, struct spool_job *const *jobs,
                size_t count);

#endif
