/* The program in its role as a worker: enter the sandbox, load the plugin, run tasks. */
#ifndef WORKERS_CHILD_CHILD_H
#define WORKERS_CHILD_CHILD_H

#include "workers/child/host.h"

#include <stdbool.h>

/* Whether the arguments are those that a worker is started with. */
bool child_is_called(int argc, char **argv);

/* Carries out a TASK_CUSTOM, and sets its value. */
typedef graderd_status child_task(struct host *host, const struct graderd_job *job,
                                  uint64_t *value);

/* Exits when the daemon closes the channel. */
_Noreturn void child_main(char **argv, child_task *custom);

#endif
