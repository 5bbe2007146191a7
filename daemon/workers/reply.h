/*
 * Reads what a worker sends. A plugin can write anything to the channel, so nothing in a message
 * is believed before it is checked. No system call is made here.
 */
#ifndef WORKERS_REPLY_H
#define WORKERS_REPLY_H

#include "workers/task.h"

enum reply {
    REPLY_MORE,     /* the task goes on */
    REPLY_END,      /* the task has ended, and says how */
    REPLY_NONSENSE, /* the worker must be killed; the task's error says why */
    REPLY_EXCESS    /* the same, for more output than is allowed */
};

/* Applies a message of `length` bytes, as protocol_receive counts them, to a running task. */
enum reply reply_apply(struct task *task, const struct message *message, size_t length);

/* Counts bytes from the worker against the task's max_output. Fails with the task's error. */
bool reply_count(struct task *task, uint64_t length);

/* Takes back all that a task has written, and no longer counts it, so that it can run again. */
void reply_forget(struct task *task);

#endif
