/* The first step of a commit: which files a job will have, and under which name. */
#ifndef SPOOL_PLAN_H
#define SPOOL_PLAN_H

#include "spool/planned_paths.h"

/* What is known while one batch is planned. Set `site` and `batch`, and end with plan_free. */
struct plan {
    struct site *site;
    struct batch *batch;
    struct planned_paths planned_paths;
    char *missing[FOLDER_COUNT]; /* in each tree, the last folder that wasn't there; or NULL */
};

/* Adds the job to the batch, with a name that nothing on disk or in the batch has. */
bool plan_job(struct plan *plan, struct spool_job *job, struct error *error);

/* The batch keeps its jobs. */
void plan_free(struct plan *plan);

#endif
