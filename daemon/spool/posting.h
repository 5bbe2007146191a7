/* A job's parcel on its way into the state folder. An item with none passes each step. */
#ifndef SPOOL_POSTING_H
#define SPOOL_POSTING_H

#include "spool/batch.h"

/* Gives the item's parcel a name that is unique, and sorts after every earlier one's. */
void posting_name(struct site *site, const struct batch *batch, struct item *item);

/* Each of these adds what it changed to the site's changes, and may be repeated after failing. */
bool posting_stage(struct site *site, const struct item *item, struct error *error);
bool posting_publish(struct site *site, const struct item *item, struct error *error);
bool posting_discard(struct site *site, const struct item *item, struct error *error);

#endif
