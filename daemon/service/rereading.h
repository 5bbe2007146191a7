/*
 * Passes over the scans that came before their folder's layout. A pass lists done and failed, and
 * hands the files out as intake does. Its folder stays marked on disk until it is through, so one
 * that a crash or a stop cuts short starts over.
 */
#ifndef SERVICE_REREADING_H
#define SERVICE_REREADING_H

#include "intake/intake.h"
#include "spool/inventory.h"

#include <sys/queue.h>

struct stages;

/* `{0}` has no passes. */
struct rereading {
    LIST_HEAD(, pass) passes;
    size_t listing; /* how many are being listed, off the loop */
    bool has_failed;
};

/* A file that was handed out. */
struct reread {
    struct pass *pass; /* or NULL, for a job from the inbox */
    const struct filed_input *input;
};

/* Starts a pass, in place of any that the folder has. */
void rereading_begin(struct stages *stages, const char *folder);

/* Starts a pass for each folder that is marked unread, and has none. */
void rereading_resume(struct stages *stages);

/* Lists and ends what passes it can. Returns when it should next be called, or INT64_MAX. */
int64_t rereading_advance(struct stages *stages, bool has_news);

/* Whether the new file `path` must wait, or a pass would list it and read it twice. */
bool rereading_is_listing(const struct rereading *rereading, const char *path);

/* Whether a pass may yet change a sheet that the corrections `path` could name. */
bool rereading_concerns(const struct rereading *rereading, const char *path);

bool rereading_has_file(const struct stages *stages, size_t lane);

/* As intake_take, for a lane that has a file. */
enum intake_take rereading_take(struct stages *stages, size_t lane, struct arrival *arrival,
                                struct reread *reread, struct error *error);

/* Whether the file is still its pass's to read, if its layout lies in that much of its path. */
bool rereading_is_wanted(const struct reread *reread, size_t folder_length);

enum reread_end {
    REREAD_DONE,
    REREAD_AGAIN,
    REREAD_LATER
};

/* Frees the arrival. */
void rereading_return(const struct reread *reread, struct arrival *arrival, enum reread_end end);

/* No file may be out, and no pass being listed. */
void rereading_close(struct rereading *rereading);

#endif
