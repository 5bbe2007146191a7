/*
 * An input on its way from the inbox to done or failed. It is first renamed to a private name,
 * its claim, where no writer can find it and it can be checked to be the file that was solved.
 *
 * A rename can't leave a filesystem, so a claim is in the first of these places that works:
 * state/claims (level 0), inbox/.graderd (level 1), then .graderd in each folder down its path.
 *
 * Each function moves the item's `step` on, adds what it changed to the site's changes, and may
 * be repeated after failing.
 */
#ifndef SPOOL_CLAIMS_H
#define SPOOL_CLAIMS_H

#include "spool/batch.h"

/* Gets the input's bytes synced and its new folder made. An input that changed is dropped. */
bool claims_prepare(struct site *site, struct item *item, struct error *error);

/* From staged to claimed, or dropped. */
bool claims_take(struct site *site, struct item *item, struct error *error);

/* From unknown to claimed, filed or dropped, by where the input is. */
bool claims_locate(struct site *site, struct item *item, struct error *error);

/* From claimed to filed or copied; or back into the inbox, and dropped. */
bool claims_file(struct site *site, struct item *item, struct error *error);

/* From copied to placed, once the copy is synced. */
bool claims_place_copy(struct site *site, struct item *item, struct error *error);

/* From placed to filed, once the copy's name is synced. */
bool claims_release(struct site *site, struct item *item, struct error *error);

/* Moves claims that no journal accounts for to inbox/recovered. Only damage leaves any. */
void claims_rescue(struct site *site);

#endif
