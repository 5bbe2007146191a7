/* From a folder or a ZIP file to a list of its files. All that comes back lives in the arena. */
#ifndef JUDGE_PROGRAMS_GATHERING_H
#define JUDGE_PROGRAMS_GATHERING_H

#include "judge/runner/pack.h"

/*
 * Both leave out hidden files but for .timelimit, and give a link's path the files that it leads
 * to. A ZIP file's links can't lead out of it. `limit` is on the bytes of all files together.
 */
bool gather_folder(const char *path, uint64_t limit, struct arena *arena, struct pack *files,
                   struct error *error);
bool gather_zip(struct bytes zip, uint64_t limit, struct arena *arena, struct pack *files,
                struct error *error);

/* Takes off a folder that holds them all, and returns its name; or NULL. */
const char *gather_strip_top(struct pack *files, struct arena *arena);

/* What is directly in it, files and folders, each once and in order. A folder's `data` is NULL. */
struct pack gather_top(struct pack files, struct arena *arena);

#endif
