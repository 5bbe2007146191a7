/* TASK_CUSTOM, in the worker: the plugin's own check if it has one, or else a comparison. */
#ifndef JUDGE_VERDICT_H
#define JUDGE_VERDICT_H

#include "workers/child/host.h"

/* The job's input is a test case. Writes the remarks, and sets `*verdict` to an enum verdict. */
graderd_status verdict_give(struct host *host, const struct graderd_job *job, uint64_t *verdict);

#endif
