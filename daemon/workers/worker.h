/* One worker process, as the pool sees it: it serves one solver, and runs one task at a time. */
#ifndef WORKERS_WORKER_H
#define WORKERS_WORKER_H

#include "workers/task.h"

#include <uv.h>

struct worker;

/* Who is to blame when a task doesn't return. */
enum worker_fault {
    WORKER_FAULT_NONE,
    WORKER_FAULT_LIMIT,  /* the task broke a limit of time or output */
    WORKER_FAULT_CRASH,  /* the plugin crashed or babbled, perhaps because of an earlier task */
    WORKER_FAULT_BUS,    /* a crash that a disk error in the mapped input would also cause */
    WORKER_FAULT_OUTSIDE /* somebody else killed the worker */
};

struct worker_owner {
    uv_loop_t *loop;
    bool echo; /* pass what plugins print on to standard error */

    /* A task is over. After a fault, the task's error says what happened and the worker is gone. */
    void (*on_task_end)(struct worker_owner *owner, struct task *task, enum worker_fault fault,
                        bool was_first_task);

    /* Longest idle first. Workers link and unlink themselves. */
    TAILQ_HEAD(worker_list, worker) workers;
};

/* Starts a process. It frees itself when it has exited, and exits when idle for long. */
struct worker *worker_start(struct worker_owner *owner, struct solver *solver, struct error *error);

/* The idle worker for `solver` that was used last, or NULL. */
struct worker *worker_find_idle(struct worker_owner *owner, const struct solver *solver);

/* Hands an idle worker a task, whose end is reported from the loop. */
void worker_run(struct worker *worker, struct task *task);

/* Ends the idle workers but the `spared` that were used last. */
void worker_dismiss_idle(struct worker_owner *owner, size_t spared);

/* Kills every worker. Their tasks end as if someone else had. */
void worker_kill_all(struct worker_owner *owner);

#endif
