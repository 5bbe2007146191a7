/* TASK_JUDGE, in the worker: the plugin's own check if it has one, or else a comparison. */
#ifndef WORKERS_CHILD_JUDGE_H
#define WORKERS_CHILD_JUDGE_H

#include "workers/child/host.h"

/* The job's input is a dossier. Writes the remarks, and sets `*verdict` to an enum verdict. */
graderd_status judge_dossier(struct host *host, const struct graderd_job *job, uint64_t *verdict);

#endif
