/* What the grader gives up, for good, before it reads what people and plugins wrote. */
#ifndef GRADING_CONFINE_H
#define GRADING_CONFINE_H

#include "lib/error.h"

#include <sys/types.h>

/* It dies with `parent` unless that is 0, has bounded memory, and can't use sockets or exec. */
bool confine_grader(pid_t parent, struct error *error);

#endif
