/* One call of a plugin, made in a worker. */
#ifndef WORKERS_TASK_H
#define WORKERS_TASK_H

#include "base/result.h"
#include "workers/protocol.h"
#include "workers/solver.h"

#include <graderd/plugin.h>

#include <limits.h>
#include <sys/queue.h>

enum task_end {
    TASK_RETURNED,  /* the plugin returned: see `status` and `value` */
    TASK_BROKE,     /* it crashed, hung or broke a limit: see `error` */
    TASK_POSTPONED, /* it couldn't be called, which isn't the input's fault: see `error` */
    TASK_CANCELLED  /* the pool was stopped */
};

/* The caller owns a task and all that it points to, and keeps them until `on_end`. */
struct task {
    enum task_kind kind;
    struct solver *solver;
    int input; /* or -1 */
    const char *name;
    uint32_t part;
    uint32_t parts;
    struct result *result;   /* takes what the plugin writes, at the rank task_rank gives */
    uint64_t *shared_output; /* where a file's parts add up their output; or NULL */
    void (*on_end)(struct task *task);
    void *context;
    /* If set, it is shown each message that is taken; and NULL when those are to be forgotten. */
    void (*on_message)(struct task *task, const struct message_header *header,
                       struct payload payload);

    /* How it ended. */
    enum task_end end;
    graderd_status status;
    uint64_t value;
    struct error error;
    struct {
        char option[NAME_MAX + 1];
        char name[NAME_MAX + 1];
    } wanted; /* a file that the plugin asked for in vain; or empty */

    /* The pool's, and zero at first. */
    uint32_t serial;
    bool begun;
    uint64_t bytes_received;
    unsigned kills;
    bool needs_fresh_worker;
    bool stays_here;
    bool suspects_disk; /* it has crashed with SIGBUS */
    TAILQ_ENTRY(task) link;
};

/* Rank 0 is left for what goes before the first part. */
static inline uint32_t task_rank(const struct task *task)
{
    return task->part + 1;
}

#endif
