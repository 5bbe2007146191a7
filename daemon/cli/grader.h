/* Commands that the grader carries out. */
#ifndef CLI_GRADER_H
#define CLI_GRADER_H

#include "cli/command.h"
#include "lib/records/orders.h"

/*
 * Becomes the grader, as the owner of the state folder. `typed` is the folder in question, or NULL
 * for all. Returns only on failure, with the exit status.
 */
int grader_run(enum grader_message_kind order, const char *root, const char *typed,
               const struct arguments *arguments);

#endif
