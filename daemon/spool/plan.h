/* The first step of a commit: which files a job will have, and under which name. */
#ifndef SPOOL_PLAN_H
#define SPOOL_PLAN_H

#include "spool/batch.h"

/* Adds the job to the batch, with a name that nothing on disk or in the batch has. */
bool plan_job(struct site *site, struct batch *batch, struct spool_job *job, struct error *error);

#endif
