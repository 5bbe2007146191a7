/* Holds jobs of the nap and quiz plugins in their workers, so that a race needs no timing. */
#ifndef HARNESS_GATE_H
#define HARNESS_GATE_H

#include <stddef.h>

/* The line that gives a queue's section the gate. It starts open. */
const char *gate_option(void);

void gate_close(void);

/* How many of the running daemon's jobs are at the gate. */
size_t gate_count_held(void);

/* Waits until just this many are. */
void gate_await(size_t jobs);

void gate_open(void);

#endif
