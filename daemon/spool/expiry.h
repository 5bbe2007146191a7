/*
 * Deletes the inputs in done, and their results in the outbox, that are older than `keep`. It
 * spares the .err of an input that is still in failed, and whatever in the outbox is no result.
 */
#ifndef SPOOL_EXPIRY_H
#define SPOOL_EXPIRY_H

#include "config/config.h"

#include <stdatomic.h>

/* Whether anything in and below this folder may go. */
typedef bool expiry_test(const void *context, const char *folder);

/* It blocks, and gives up soon after `*cancelled` is set. It counts into `*deleted`. */
bool expiry_sweep(const struct config *config, expiry_test *may_expire, const void *context,
                  const atomic_bool *cancelled, size_t *deleted, struct error *error);

#endif
