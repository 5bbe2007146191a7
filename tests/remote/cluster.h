/* A real nats-server on loopback, and machines that work through it. */
#ifndef REMOTE_CLUSTER_H
#define REMOTE_CLUSTER_H

#include "judge/support.h"

/* In place of system_test. It ends the broker and the machines that a test leaves running. */
#define cluster_test(test)                                                                         \
    ((struct CMUnitTest){#test, harness_run, cluster_enter, cluster_leave,                         \
                         &(CMUnitTestFunction){test}})

int cluster_enter(void **state);
int cluster_leave(void **state);

/* The same throughout a test, whether or not the broker runs. */
const char *broker_address(void);

/* `config` is more of the broker's own. Each start has an empty store. */
void broker_start(const char *config);
void broker_kill(void);

/* A [remote] section for it, and then `rest`. */
const char *with_remote(const char *rest);

/* It has the tests' plugins and one slot, unless `config` is another whole one. Waits for `sign`.
 */
struct process *machine_start_with(const char *config, const char *sign);
struct process *machine_start(void);
void machine_end(struct process *machine, int signal);

/* Whether it has a plugin's worker. */
bool machine_has_worker(const struct process *machine);

#endif
