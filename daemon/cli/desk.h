/* Hands a command over to the desk's program. */
#ifndef CLI_DESK_H
#define CLI_DESK_H

#include "cli/command.h"

#include <sys/types.h>

/* Starts the desk as a child that ends with this process. Returns once it listens, or else -1. */
pid_t desk_start(const struct arguments *arguments);

void desk_stop(pid_t desk);

#endif
