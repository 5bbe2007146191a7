/* Dropping files, which is the only way that the desk changes a grade. */
#ifndef DESK_FOLDERS_INBOX_H
#define DESK_FOLDERS_INBOX_H

#include "desk/http/request.h"
#include "lib/records/codec.h"

/* An upload has no name until it is whole and on disk. These two may refuse the request. */
void inbox_begin_upload(struct request *request);
void inbox_receive(struct request *request, const char *data, size_t length);

/* Throws away one that wasn't finished. */
void inbox_end_upload(struct request *request);

/*
 * Returns once the file is on disk. With `replaces` it takes the place of one of that name, and
 * fails if the daemon has taken that.
 */
bool inbox_drop(const struct desk *desk, const char *path, struct bytes contents, bool replaces,
                struct error *error);

/* Deletes what a crash left hidden. */
void inbox_sweep(const struct desk *desk);

/* Where a teacher's files for this folder of a queue go. */
const char *inbox_of_teacher(const struct config *config, const char *folder, struct arena *arena);

#endif
