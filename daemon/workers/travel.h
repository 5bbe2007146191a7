/*
 * A task as an errand. Its order has the solver's limits and settings, and the call; its files are
 * the input and then those of the settings. Its reply is the worker's own messages, so that they
 * meet the same checks at home.
 */
#ifndef WORKERS_TRAVEL_H
#define WORKERS_TRAVEL_H

#include "workers/errand.h"
#include "workers/task.h"

/* Whether it is of a kind that goes, and small enough to. */
bool travel_suits(const struct task *task);

/* Sets all of the errand but its `on_end`. */
void travel_pack(const struct task *task, struct errand *errand);

/* Ends the task as the reply says. Returns false, with the task as it was, if that is nonsense. */
bool travel_unpack(struct task *task, struct bytes reply);

/* The rest is for the machine that runs it. */

/* Sets the task's call, and gives the bytes that its solver is made from. They point into the
 * order. */
bool travel_read_order(struct bytes order, struct task *task, struct bytes *solver);

/* Gives a solver with no settings those bytes' own, with copies of these files. */
bool travel_read_solver(struct bytes bytes, const int *files, size_t count, struct solver *solver);

/* Appends a worker's message to a reply; or with no header, why the task broke. */
void travel_add_message(struct buffer *reply, const struct message_header *header,
                        struct payload payload);

#endif
