/* The system calls that a plugin may make. Any other fails with EPERM. */
#ifndef WORKERS_CHILD_FILTER_H
#define WORKERS_CHILD_FILTER_H

#include "lib/error.h"

bool filter_install(struct error *error);

#endif
