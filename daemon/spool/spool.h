/*
 * The last stage: moves inputs out of the inbox and publishes their results, so that a crash or a
 * power cut at any instant loses nothing and doubles nothing. docs/durability.md has the steps.
 *
 * These calls block. They may be made from any thread, one at a time.
 */
#ifndef SPOOL_SPOOL_H
#define SPOOL_SPOOL_H

#include "base/file.h"
#include "base/result.h"
#include "config/config.h"
#include "spool/inventory.h"
#include "spool/parcel.h"

#include <sys/types.h>

/* In the outbox, done and failed, what starts with this isn't finished. */
#define SPOOL_STAGED_PREFIX ".graderd-"

enum spool_verdict {
    SPOOL_PENDING,
    SPOOL_COMMITTED,
    SPOOL_CHANGED, /* the input isn't the one that was solved, so the result is worthless */
    SPOOL_HELD     /* its folders won't take it now; set it to pending to try again */
};

struct spool_job {
    const char *path;              /* relative to the inbox */
    struct file_identity identity; /* of the file that was solved */
    const struct result *result;

    /* Only in a queue that grades. The spool fills in the label's path. */
    const struct parcel_label *label;
    bool has_parcel;
    const struct filed_input *earlier; /* if it was read again: where `path` really is; or NULL */

    enum spool_verdict verdict;
    char *final_path; /* once committed: relative to done or failed; for the caller to free */
    char *trouble;    /* once held: why; for the caller to free */
};

struct spool;

/* Makes the folders and takes the lock, which fails if another daemon has it. */
struct spool *spool_open(const struct config *config, struct error *error);
void spool_close(struct spool *spool);

/*
 * Finishes whatever a crash or an earlier failure interrupted, then commits the pending jobs as
 * one batch. On failure the jobs that are still pending must be kept, and passed again.
 */
bool spool_commit(struct spool *spool, struct spool_job *const *jobs, size_t count,
                  struct error *error);

/* The process that holds the lock; 0 if none does; -1 if one does, but can't be named. */
pid_t spool_owner(const struct config *config);

#endif
