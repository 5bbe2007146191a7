/* An archive's members on their way into the inbox. An item with none passes each step. */
#ifndef SPOOL_MEMBERS_H
#define SPOOL_MEMBERS_H

#include "spool/batch.h"

/* Each of these adds what it changed to the site's changes, and may be repeated after failing. */
bool members_stage(struct site *site, const struct item *item, struct error *error);
bool members_publish(struct site *site, const struct item *item, struct error *error);
bool members_discard(struct site *site, const struct item *item, struct error *error);

#endif
