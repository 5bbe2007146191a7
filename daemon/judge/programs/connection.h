/* One box of the runner, as the judge sees it. All that goes wrong here is the machine's fault. */
#ifndef JUDGE_PROGRAMS_CONNECTION_H
#define JUDGE_PROGRAMS_CONNECTION_H

#include "judge/programs/judge.h"

#include <sys/types.h>

struct connection {
    int socket;   /* or -1 */
    pid_t runner; /* if the judge started it; or 0 */
    struct buffer message;
};

/* Reaches the runner at $GRADERD_RUNNER if that is set, and otherwise starts one. */
bool connection_open(struct judge *judge, struct words folders, int64_t memory,
                     struct connection *connection, struct error *error);
void connection_close(struct connection *connection);

bool connection_start(struct connection *connection, struct run_order order,
                      const int files[RUN_FILE_COUNT], struct error *error);
void connection_signal(struct connection *connection, enum run_signal signal);

/* The report's `trouble` lasts until the next. */
bool connection_await(struct connection *connection, struct run_report *report,
                      struct error *error);

#endif
