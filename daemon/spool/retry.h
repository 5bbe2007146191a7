/* Puts a failed input back in the inbox. It is safe whether or not the daemon runs. */
#ifndef SPOOL_RETRY_H
#define SPOOL_RETRY_H

#include "config/config.h"

/*
 * `path` is relative to `failed`. Its .err goes, so that the new result takes the same name. If a
 * file of that name is waiting, it comes back under another. Returns its path in the inbox, for
 * the caller to free, or NULL.
 */
char *retry_file(const struct config *config, const char *path, struct error *error);

#endif
