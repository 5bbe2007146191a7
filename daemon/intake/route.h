/* Which queue a file belongs to, as far as its path tells. */
#ifndef INTAKE_ROUTE_H
#define INTAKE_ROUTE_H

#include "config/config.h"

/*
 * The queue's index, or `config->queue_count` if only the file's content can tell. `folder` is
 * relative to the inbox.
 */
size_t route_file(const struct config *config, const char *folder, const char *name);

#endif
