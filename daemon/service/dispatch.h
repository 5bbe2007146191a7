/* Decides which lane's file is looked at next. */
#ifndef SERVICE_DISPATCH_H
#define SERVICE_DISPATCH_H

#include "service/job.h"

/*
 * Takes a file from each lane in turn while any can start. Paused lanes are tried again only with
 * `retry`. Returns whether it broke off to let the loop attend to other things.
 */
bool dispatch_jobs(struct stages *stages, bool retry);

/* Ends the pauses of lanes with no work left. Returns when a pause next runs out, or INT64_MAX. */
int64_t dispatch_review_pauses(struct stages *stages);

bool dispatch_is_paused(const struct stages *stages);

#endif
