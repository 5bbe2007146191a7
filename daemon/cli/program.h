/* Starts the programs of libexec, as whoever owns the folders. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "cli/command.h"

/* Opens it first, since the owner may have no way to the folder that it is in; then becomes that.
 */
int program_open(const char *path, const struct config *config, struct error *error);

#endif
