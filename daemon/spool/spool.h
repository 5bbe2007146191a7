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

#include <sys/types.h>

enum spool_verdict {
    SPOOL_PENDING,
    SPOOL_COMMITTED,
    SPOOL_CHANGED, /* the input isn't the one that was solved, so the result is worthless */
    SPOOL_HELD     /* its folders won't take it now; set it to pending to try again */
};

/*
 * What a queue may add to a commit: a record, which is a hidden file in done that exists if and
 * only if its job was committed. They are called on the thread that commits, and never while
 * somebody else holds an exclusive flock on the state folder.
 */
struct spool_hooks {
    /* Whether no input, or else no folder, may be given this name. */
    bool (*reserves_name)(const char *name, bool is_input);

    /* Whether none of the job's results may be published. */
    bool (*withholds_results)(void *context);

    /* The record's path below done, for the spool to free; or NULL if the job has none. */
    char *(*place_record)(void *context, const char *final_path, char *const *suffixes,
                          size_t suffix_count);

    /* Fails with errno. */
    bool (*write_record)(void *context, int fd);
};

/* An input that was filed before, and is being solved again. */
struct filed_input {
    enum config_folder home; /* done or failed */
    const char *suffixes;    /* of its earlier results, each followed by a NUL */
    size_t suffixes_length;
};

struct spool_job {
    const char *path;              /* relative to the inbox */
    struct file_identity identity; /* of the file that was solved */
    const struct result *result;

    const struct filed_input *earlier; /* or NULL; with it, `path` is relative to its home */
    const struct spool_hooks *hooks;   /* or NULL */
    void *context;

    enum spool_verdict verdict;
    char *final_path; /* once committed: relative to done or failed; for the caller to free */
    char *trouble;    /* once held: why; for the caller to free */
    struct buffer member_paths; /* in the inbox, each followed by a NUL; for the caller to free */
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
