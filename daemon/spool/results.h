/*
 * A job's files in the outbox. They are staged under hidden names in the very folder that they
 * are for, so they get its group and default ACL, and publishing them is always a rename.
 */
#ifndef SPOOL_RESULTS_H
#define SPOOL_RESULTS_H

#include "spool/batch.h"

/* Each of these adds what it changed to the site's changes, and may be repeated after failing. */
bool results_stage(struct site *site, const struct item *item, struct error *error);
bool results_publish(struct site *site, struct item *item, struct error *error);
bool results_discard(struct site *site, const struct item *item, struct error *error);

#endif
