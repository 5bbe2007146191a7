/* A program and a validator that talk to each other. */
#ifndef JUDGE_PROGRAMS_INTERACTION_H
#define JUDGE_PROGRAMS_INTERACTION_H

#include "judge/programs/program.h"

/*
 * Runs both to their ends. `*has_decided` tells that the validator ended of its own accord, and not
 * because the program had: if it then rejects, that outranks whatever the program did.
 */
bool interaction_run(struct program *program, struct execution *running, struct program *validator,
                     struct execution *validating, bool *has_decided, struct error *error);

#endif
