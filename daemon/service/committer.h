/*
 * Runs the spool's commits off the loop. Whatever finishes during one commit makes up the next
 * batch, so a burst shares its syncs. A job may also wait a moment for those that follow it; a lone
 * job waits for nobody.
 */
#ifndef SERVICE_COMMITTER_H
#define SERVICE_COMMITTER_H

#include "service/pause.h"
#include "spool/spool.h"

#include <sys/queue.h>
#include <uv.h>

enum {
    /* A sync writes most blocks of a large folder again, however few names the batch has. */
    COMMITTER_BATCH_LIMIT = 1024
};

struct commit {
    struct spool_job job;
    TAILQ_ENTRY(commit) link;
};

TAILQ_HEAD(commit_list, commit);

/* Gets each commit back once: committed, changed or, from committer_close, neither. */
typedef void committer_callback(struct commit *commit);

struct committer {
    uv_loop_t *loop;
    struct spool *spool;
    committer_callback *on_end;
    struct commit_list waiting;
    int64_t due;             /* when those that are waiting have had enough of it */
    struct commit_list held; /* until the pause has run its time */
    struct pause pause;
    bool stalled; /* the spool as a whole has failed, so nothing is tried during the pause */

    /* The batch that is being committed. */
    bool busy;
    uv_work_t work;
    struct spool_job *batch[COMMITTER_BATCH_LIMIT];
    size_t batch_size;
    bool succeeded;
    struct error error;
};

/* Opens the spool, and finishes what the last run left. If that must wait, it starts paused. */
bool committer_open(struct committer *committer, uv_loop_t *loop, const struct config *config,
                    committer_callback *on_end, struct error *error);

/* With `more_is_coming`, it waits a moment for others to share its syncs. */
void committer_add(struct committer *committer, struct commit *commit, bool more_is_coming);

/* Ends that wait. */
void committer_hurry(struct committer *committer);

/*
 * Starts a commit if one is due. Only with `retry` is what has failed before tried again. Returns
 * when a batch that is waiting for more will be due, or INT64_MAX.
 */
int64_t committer_advance(struct committer *committer, bool retry);

/* It mustn't be busy. The inputs of what wasn't committed are safe on disk. */
void committer_close(struct committer *committer);

#endif
