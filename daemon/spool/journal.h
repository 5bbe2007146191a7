/*
 * state/journal: the plan of the one batch that is being committed. It says which files to look
 * for after a crash; how far each job got is told by where those files are.
 */
#ifndef SPOOL_JOURNAL_H
#define SPOOL_JOURNAL_H

#include "spool/batch.h"

void journal_encode(const struct batch *batch, struct buffer *bytes);

/*
 * Fills an empty batch. It stays empty if the bytes are torn, since no step is taken before the
 * journal is whole. Fails only on a version that this release doesn't know.
 */
bool journal_decode(const char *bytes, size_t length, struct batch *batch, struct error *error);

/* Returns once the plan is on disk. */
bool journal_write(struct site *site, const struct batch *batch, struct error *error);

/* Blanks the plan of a batch that is finished. Nothing depends on it, so it can't fail. */
void journal_blank(struct site *site);

bool journal_read(struct site *site, struct batch *batch, struct error *error);

#endif
