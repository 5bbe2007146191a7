/*
 * Deletes from done and outbox what is older than `keep`. It spares an exam's folder and all
 * below it, and the .err of an input that is still in failed.
 */
#ifndef SPOOL_EXPIRY_H
#define SPOOL_EXPIRY_H

#include "config/config.h"

#include <stdatomic.h>

/* Whether a file of this name makes its folder an exam's: key.csv, "Roster (1).csv", and so on. */
bool expiry_marks_exam(const char *name);

/* It blocks, and gives up soon after `*cancelled` is set. It counts into `*deleted`. */
bool expiry_sweep(const struct config *config, const atomic_bool *cancelled, size_t *deleted,
                  struct error *error);

#endif
