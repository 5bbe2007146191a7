/*
 * Runs the spool's commits off the loop. Whatever finishes during one commit makes up the next
 * batch, so a lone job waits for nobody and a burst shares its syncs.
 */
#ifndef SERVICE_COMMITTER_H
#define SERVICE_COMMITTER_H

#include "service/pause.h"
#include "spool/spool.h"

#include <sys/queue.h>
#include <uv.h>

enum {
    COMMITTER_BATCH_LIMIT = 256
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

void committer_add(struct committer *committer, struct commit *commit);

/* Whether it has yet to commit some file below `folder`. */
bool committer_has_below(const struct committer *committer, const char *folder);

/* Starts a commit if one is due. Only with `retry` is what has failed before tried again. */
void committer_advance(struct committer *committer, bool retry);

/* It mustn't be busy. The inputs of what wasn't committed are safe on disk. */
void committer_close(struct committer *committer);

#endif
