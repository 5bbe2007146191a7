/* Whether a file in an exam's folder should let another that is still in the inbox go first. */
#ifndef INTAKE_PRECEDENCE_H
#define INTAKE_PRECEDENCE_H

#include "intake/index.h"

/*
 * Both count only files that will soon be handled: none that is stuck, and none that has waited
 * for its writer for longer than `grace`. With `once`, none that is left for the next run.
 */

/* Whether there is a layout in this folder or one above it. */
bool precedence_has_layout(const struct index *index, const char *folder, bool once);

/* Whether a file that may belong to the same exam arrived before or with the one that waits. */
bool precedence_has_earlier(const struct index *index, const struct file_entry *waiting, bool once);

#endif
