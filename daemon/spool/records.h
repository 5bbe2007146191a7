/* A job's record on its way into done. An item with none passes each step. */
#ifndef SPOOL_RECORDS_H
#define SPOOL_RECORDS_H

#include "spool/batch.h"

/* Each of these adds what it changed to the site's changes, and may be repeated after failing. */
bool records_stage(struct site *site, const struct item *item, struct error *error);
bool records_publish(struct site *site, const struct item *item, struct error *error);
bool records_discard(struct site *site, const struct item *item, struct error *error);

#endif
