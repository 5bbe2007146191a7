/* Hands a queue's pinned files to the grader's child. */
#ifndef GRADING_PINNED_H
#define GRADING_PINNED_H

#include "grading/grader.h"
#include "grading/model/exam.h"
#include "lib/arena.h"

/* A copy of a key, with the table beside it if it names one. Returns a descriptor, or -1. */
int pinned_key_copy(const char *path, struct error *error);

/* Reads such a copy's bytes. `name` is the key file's own. */
bool pinned_key_read(const char *name, const char *bytes, size_t length, struct arena *arena,
                     struct key *key, struct error *error);

/* Appends nothing if a file can't be read. */
bool pinned_append_orders(const struct pinned *pinned, struct buffer *orders, struct error *error);

#endif
