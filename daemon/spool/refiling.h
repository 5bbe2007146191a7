/*
 * An input in done or failed that was read again. It needs no claim, since it keeps its name, and
 * a crash needs no recovery: whoever asked for the reading asks again.
 */
#ifndef SPOOL_REFILING_H
#define SPOOL_REFILING_H

#include "spool/batch.h"

/* Drops an item whose input is gone or has changed, before anything is staged for it. */
bool refiling_prepare(struct site *site, struct item *item, struct error *error);

/* From staged to filed where its new outcome belongs; or dropped, if it is gone or has changed. */
bool refiling_move(struct site *site, struct item *item, struct error *error);

/* Deletes the earlier results that no new one is about to replace. */
bool refiling_clear(struct site *site, const struct item *item, struct error *error);

#endif
